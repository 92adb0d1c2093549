// Times things for the benchmark. Each function returns milliseconds.
const frame = () => new Promise((next) => requestAnimationFrame(() => setTimeout(next)));

// timed repeats an action, from its start until the answer is laid out, with a painted frame between.
const timed = async (times, action) => {
  const taken = [];
  for (let i = 0, spent = 0; i < times && (spent < 2500 || i < 2); i++) {
    await frame();
    const start = performance.now();
    await action(window.turn = (window.turn ?? 0) + 1);
    await settled();
    document.body.offsetHeight;
    taken.push(performance.now() - start);
    spent += taken.at(-1);
  }
  return taken;
};
const varied = (turn) => String(50 + (turn * 37) % 900);

window.timeEdits = (times, name) => timed(times, (turn) => set(name, varied(turn)));
window.timeLinks = (times, link) => timed(times, (turn) => follow(`${link}&timeout=${varied(turn)}`));
window.timePastes = (times, text) => timed(times, (turn) => set("config-text", text + " ".repeat(turn % 2)));

window.timeFiles = (times, text) => timed(times, (turn) => new Promise((opened) => {
  const chosen = new DataTransfer();
  chosen.items.add(new File([text.replace("TIMEOUT", varied(turn))], "draft.json"));
  new MutationObserver((_, observer) => { observer.disconnect(); opened() }).observe(document.body, { subtree: true, attributes: true, childList: true });
  Object.assign(field("draft-file"), { files: chosen.files }).dispatchEvent(new Event("change"));
}));

window.timeDownloads = (times, action) => timed(times, () => new Promise((written) => {
  HTMLAnchorElement.prototype.click = written;
  document.querySelector(`[data-action=${action}]`).click();
}));

// longestBlock is the longest that the page went without a turn for input while timing ran.
window.longestBlock = async (timing) => {
  let longest = 0;
  const observer = new PerformanceObserver((list) => list.getEntries().forEach((task) => longest = Math.max(longest, task.duration)));
  observer.observe({ type: "longtask" });
  const taken = await timing();
  await frame();
  observer.disconnect();
  return { taken, longest };
};

window.firstPaint = async () => {
  await until(() => performance.getEntriesByName("first-contentful-paint").length);
  return performance.getEntriesByName("first-contentful-paint")[0].startTime;
};
window.live = settled().then(() => performance.now(), () => {});
