// Puts another notebook in this one's place: a file from another computer, or a corrected edition.

import { stampOf, untrusted } from "./files.js";
import { part, tell, tellAfterReload } from "./page.js";
import { askPython } from "./python.js";

const sourcesOf = notebook => notebook.cells.map(cell => [cell.source].flat().join(""));

const gradedIn = notebook => notebook.cells.map(cell => cell.metadata?.nbgrader).filter(marking => marking?.solution);

function isOf(edition, notebook) {
  const asked = gradedIn(edition).map(marking => marking.grade_id);
  const lesson = stampOf(notebook).lesson;
  if (lesson) return lesson === stampOf(edition).lesson;
  return gradedIn(notebook).some(marking => asked.includes(marking.grade_id));
}

// What was there is kept under another name, unless it is just the lesson as it was handed out.
async function replace(app, panel, edition, stopSaving, notebook) {
  const store = (path, content) => app.serviceManager.contents.save(path, { type: "notebook", format: "json", content });
  const { path, model } = panel.context;
  const before = model.toJSON();
  const isBlank = edition && String(sourcesOf(before)) === String(sourcesOf(edition));
  const time = new Date().toLocaleString("sv").replaceAll(":", ".");
  if (!isBlank) await store(path.replace(/\.ipynb$/, ` (until ${time}).ipynb`), before);
  await stopSaving();
  await store(path, notebook);
  model.dirty = false;
  return isBlank ? "" : " What was here before is on the front page, under “Your other notebooks”.";
}

async function notebookIn(file) {
  try {
    const notebook = untrusted(JSON.parse(await file.text()));
    const isWhole = notebook.cells.every(cell => cell.cell_type && "source" in cell && cell.metadata);
    return isWhole && notebook.metadata && notebook.nbformat === 4 ? notebook : null;
  } catch {
    return null;
  }
}

export function offerUpload(app, panel, edition, stopSaving) {
  const chooser = part("#chooser");
  part("#upload").onclick = () => chooser.click();
  chooser.onchange = async () => {
    const [file] = chooser.files;
    const notebook = await notebookIn(file);
    chooser.value = "";
    if (!notebook) {
      tell(`${file.name} is not a notebook, or is damaged. Choose the .ipynb file that you downloaded.`);
    } else if (edition && !isOf(edition, notebook)) {
      tell(`${file.name} belongs to ${stampOf(notebook).lesson || "another lesson"}. Open that lesson, and choose it there.`);
    } else {
      replace(app, panel, edition, stopSaving, notebook).then(
        kept => tellAfterReload(`This is ${file.name}.${kept}`),
        () => tellAfterReload(`This browser could not store ${file.name}. It may be short of room.`),
      );
    }
  };
}

export function offerCorrection(app, panel, edition, stopSaving) {
  const current = () => panel.context.model.toJSON();
  if (!edition || stampOf(current()).edition === stampOf(edition).edition) return;
  if (!stampOf(edition).lesson) {
    return tell("This demo has been changed.", "Open the new one", async () => {
      tellAfterReload(`This is the new edition.${await replace(app, panel, edition, stopSaving, edition)}`);
    });
  }
  tell("Your instructor has published a new edition of this lesson.", "Move my answers into it", async () => {
    tell("Moving your answers, as soon as Python is free…");
    try {
      const carried = await askPython(panel, "cardtable.handin.carrying", "carry", current(), edition);
      const kept = await replace(app, panel, edition, stopSaving, carried);
      tellAfterReload(`This is the new edition, with your answers. Run its cells again.${kept}`);
    } catch (error) {
      tell(`Your answers could not be moved, and are as they were. ${error.message}`);
    }
  });
}
