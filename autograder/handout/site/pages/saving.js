// Saves the notebook in the browser at every change. Returns a way to stop that.

import { part, pause, tell, until } from "./page.js";

const BETWEEN_SAVES = 300;

export function keepSaving(panel) {
  const { context } = panel;
  const show = words => (part("#saved").textContent = words);
  let isUnsaved = false;
  let isSaving = false;

  async function changed() {
    isUnsaved = true;
    if (isSaving) return;
    isSaving = true;
    show("Saving…");
    try {
      while (isUnsaved) {
        isUnsaved = false;
        await context.save();
        if (isUnsaved) await pause(BETWEEN_SAVES);
      }
      show("Saved in this browser only");
    } catch {
      show("Not saved!");
      tell("This browser could not save your work. Download it now.", "Download", () => part("#download").click());
    }
    isSaving = false;
  }

  // Before another notebook takes this one's place.
  async function stop() {
    context.model.contentChanged.disconnect(changed);
    await until(() => !isSaving);
  }

  show("Your work stays in this browser");
  context.model.contentChanged.connect(changed);
  part("#bar a").onclick = async event => {
    event.preventDefault();
    await until(() => !isSaving);
    location.href = part("#bar a").href;
  };
  // Asks the browser not to clear this site's storage when it is short of room.
  document.addEventListener("keydown", () => navigator.storage?.persist?.(), { once: true });
  return stop;
}
