// Loads the program, and until it starts keeps the prerendered example from
// passing for the answer to a link or to typing.
{
  const root = document.documentElement;
  const linked = () => location.hash.includes("=") && location.hash !== "#{{example}}";
  const early = new AbortController();
  const until = { signal: early.signal, capture: true };

  const withdrawExample = () => {
    root.classList.add("waiting");
    for (const figure of document.querySelectorAll("[data-value], [data-verdict]")) {
      delete figure.dataset.value;
      delete figure.dataset.verdict;
    }
  };
  const showLink = () => {
    if (!linked()) return;
    withdrawExample();
    const inputs = new URLSearchParams(location.hash.slice(1));
    for (const field of document.querySelectorAll(".policy [name]")) {
      if (!editedEarly.has(field)) field.value = inputs.get(field.name) ?? (field.options?.[0].value || "");
    }
  };
  const fail = (cause) => {
    root.classList.add("failed");
    document.getElementById("failure").textContent = `The calculator could not start: ${cause}`;
  };

  // The program reads these, and calls programStarted once it is on the page.
  window.editedEarly = new Set();
  window.programStarted = () => {
    early.abort();
    root.classList.remove("waiting", "unpainted");
    (async () => navigator.serviceWorker.register("sw.js"))().catch(() => {}); // the page works without it
  };
  // go-app would listen to other applications on this origin, and fail where storage is blocked.
  window.BroadcastChannel = undefined;

  const load = async () => {
    if (typeof WebAssembly !== "object") return fail("this browser has WebAssembly turned off or missing.");
    try {
      const glue = new Promise((onload, onerror) =>
        document.head.append(Object.assign(document.createElement("script"), { src: "go-{{version}}.js", onload, onerror })));
      const [program] = await Promise.all([WebAssembly.compileStreaming(fetch("app-{{version}}.wasm")), glue]);
      const go = new Go();
      await go.run(await WebAssembly.instantiate(program, go.importObject));
      fail("it stopped unexpectedly. Reload the page; your inputs are in its address.");
    } catch {
      fail("its download failed. Check the connection and reload the page.");
    }
  };

  root.classList.add("unpainted"); // the help is off screen, and can wait a frame
  if (linked()) withdrawExample();
  addEventListener("hashchange", showLink, until);
  addEventListener("input", ({ target }) => {
    editedEarly.delete(target);
    editedEarly.add(target);
    if (target.closest(".policy, .tabs")) withdrawExample();
  }, until);
  addEventListener("DOMContentLoaded", () => {
    showLink();
    // The download waits for the first paint, unless there is no answer to paint.
    const painted = new Promise((done) => requestAnimationFrame(() => setTimeout(done, 16)));
    painted.then(() => root.classList.remove("unpainted"));
    if (linked() || document.hidden) load();
    else painted.then(load);
  });
}
