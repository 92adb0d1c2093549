// Loaded into every page under test, before the page's own scripts.
window.field = (name) => document.querySelector(`[name="${name}"]`);
window.state = () => document.querySelector("[data-state]")?.dataset.state;

window.until = async (holds) => {
  for (const start = performance.now(); !(await holds()); await new Promise((next) => setTimeout(next, 2))) {
    if (performance.now() - start > 15000) throw new Error(`timed out, in state ${state()}, waiting for ${holds}`);
  }
};

// Resolves as soon as the page has its answer, with no polling delay.
window.settled = () => new Promise((resolve, reject) => {
  const done = () => state() === "ready" || state() === "invalid";
  if (done()) return resolve();
  const late = setTimeout(() => reject(new Error(`still ${state()} at ${location.hash}`)), 60000);
  new MutationObserver((_, observer) => {
    if (!done()) return;
    observer.disconnect();
    clearTimeout(late);
    resolve();
  }).observe(document, { subtree: true, childList: true, attributeFilter: ["data-state"] });
});

window.set = (name, value) => {
  const radio = field(name).type === "radio" && document.querySelector(`[name="${name}"][value="${value}"]`);
  if (radio) return radio.click();
  field(name).value = value;
  field(name).dispatchEvent(new Event("input", { bubbles: true }));
};

window.follow = async (fragment) => {
  if (new URL(`#${fragment}`, location).href === location.href) return settled();
  await new Promise((changed) => {
    addEventListener("hashchange", changed, { once: true });
    location.hash = fragment;
  });
  await settled();
};

window.results = () => {
  const all = {};
  for (const { dataset: { result, value } } of document.querySelectorAll("[data-state] [data-result]")) {
    if (result in all && all[result] !== value) throw new Error(`${result} is both ${all[result]} and ${value}`);
    all[result] = value;
  }
  return all;
};

window.visible = (selector) => [...document.querySelectorAll(selector)].filter((e) => e.checkVisibility({ visibilityProperty: true }));

window.middleOf = (selector) => {
  const [element] = visible(selector);
  if (!element) throw new Error(`nothing visible matches ${selector}`);
  element.scrollIntoView({ block: "center" });
  const box = element.getClientRects()[0];
  return [box.x + box.width / 2, box.y + box.height / 2];
};
