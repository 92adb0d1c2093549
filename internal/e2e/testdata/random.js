// Makes seeded random edits and presses buttons, and throws if the page shows nonsense.
window.useAtRandom = async (seed, edits) => {
  const random = () => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32;
  const pick = (list) => list[Math.floor(random() * list.length)];
  const counts = ["1", "2", "3", "5", "8", "25", "60"];
  const texts = [
    [/attempts$|retries$|count|total|tries|steps|RetryMax$|\.retry$/i, [...counts, ...counts, "1,000", "99999", "unlimited"]],
    [/clients/, counts],
    [/waits/, ["1s", "5s,5m,30m", "0, 1ms, 100y"]],
    [/multi|factor|rate|base$|coefficient/i, ["1", "1.5", "2", "2", "3", "0.5", "1.001", "1000"]],
    [/spread|fail|confidence|budget|below|above|rps|capacity/, ["1", "20", "50", "99", "100"]],
    [/./, ["1", "5ms", "100ms", "250ms", "1s", "1,5 s", "10s", "1 min", "2h", "20d", "100y", "1us"]],
  ];
  const nonsense = ["", "", "0", "-1", "NaN", "1e999", "<b>", "50%", "a&b=c#d", "１２"];
  const buttons = ["apply", "edit-as-custom", "add-layer", "remove-layer", "pin", "swap", "unpin", "show-row", "undo"];

  for (let i = 0; i < edits; i++) {
    const wrong = document.querySelector("[aria-invalid=true]");
    const control = wrong && random() < 0.9 ? wrong : pick([...document.querySelectorAll(".fields [name]")]);
    const roll = random();
    if (roll < 0.01) {
      document.querySelector("[data-action=reset]").click();
    } else if (roll < 0.14) {
      pick([...document.querySelectorAll("[name=view]")]).click();
    } else if (roll < 0.22) {
      pick(visible(buttons.map((name) => `[data-action=${name}]`).join()))?.click();
    } else if (control.options) {
      set(control.name, control.name === "lib" && random() < 0.5 ? "custom" : pick([...control.options]).value);
    } else {
      set(control.name, pick(random() < (wrong ? 0.3 : 0.1) ? nonsense : texts.find(([name]) => name.test(control.name))[1]));
    }
    await settled();
    const shown = [...document.querySelectorAll(".verdict, .results")].map((e) => e.innerHTML.replace(/“.*?”|<option.*?<\/option>|Infinity/g, "")).join();
    const found = shown.match(/.{0,80}(NaN|undefined|%!|\+Inf|[\s>]-?inf[\s<]).{0,40}/) ?? Object.entries(results()).find(([name, value]) => value < 0 && !/margin/.test(name));
    if (found) throw new Error(`${found[0]} after edit ${i}, at about ${location.hash}`);
  }
  await new Promise((written) => setTimeout(written, 700));
};
