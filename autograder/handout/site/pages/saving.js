// Saves the notebook in the browser, a moment after every change. Returns a way to stop that.

import { part, tell } from "./page.js";

const MOMENT = 400;

export function keepSaving(panel) {
  const { context } = panel;
  const show = words => (part("#saved").textContent = words);
  let saving = Promise.resolve();
  let waiting = null;

  async function write() {
    try {
      await context.save();
      if (!waiting) show("Saved in this browser only");
    } catch {
      show("Not saved!");
      tell("This browser could not save your work. Download it now.", "Download", () => part("#download").click());
    }
  }

  function save() {
    waiting = clearTimeout(waiting);
    saving = saving.then(write);
    return saving;
  }

  function changed() {
    show("Saving…");
    waiting ??= setTimeout(save, MOMENT);
  }

  // Before another notebook takes this one's place.
  async function stop() {
    context.model.contentChanged.disconnect(changed);
    await save();
  }

  show("Your work stays in this browser");
  context.model.contentChanged.connect(changed);
  document.addEventListener("visibilitychange", () => waiting && save());
  part("#bar a").onclick = async event => {
    event.preventDefault();
    if (waiting) save();
    await saving;
    location.href = part("#bar a").href;
  };
  // Asks the browser not to clear this site's storage when it is short of room.
  document.addEventListener("keydown", () => navigator.storage?.persist?.(), { once: true });
  return stop;
}
