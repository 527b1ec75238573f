// Starts Jupyter on one notebook, and then looks after the student's work and their Python.

import { offerCorrection, offerUpload } from "./editions.js";
import { APP, download, stored } from "./files.js";
import { halt, part, path, tell, tellWhatWasLeft, until } from "./page.js";
import { offerRerun, refreshPackages, watchPython } from "./python.js";
import { keepSaving } from "./saving.js";

const isDemo = path.startsWith("demos/");

// Two tabs would save over each other's work.
function beTheOnlyTab() {
  const name = APP.pathname + path;
  const words = ["This lesson is open in another tab", "Go on in that one. Or close it, and the lesson opens here."];
  const waiting = setTimeout(() => halt(...words), 1500);
  return new Promise(resolve => {
    const hold = () => new Promise(() => resolve(clearTimeout(waiting)));
    if (navigator.locks) navigator.locks.request(name, hold);
    else hold();
  });
}

// `input()` goes through the service worker, which a forced reload leaves out.
async function lacksItsWorker() {
  const registration = await navigator.serviceWorker?.getRegistration();
  const lacks = registration?.active && !navigator.serviceWorker.controller && !sessionStorage.getItem("cardtable-again");
  sessionStorage.setItem("cardtable-again", lacks ? "yes" : "");
  return lacks;
}

// After a new publication, the browser's copies of these would name files that have gone.
async function published() {
  const fresh = name => fetch(new URL(name, APP), { cache: "no-cache" });
  const folder = path.slice(0, path.lastIndexOf("/") + 1);
  const file = `files/${path.split("/").map(encodeURIComponent).join("/")}`;
  const [reply] = await Promise.all([fresh(file), refreshPackages(), fresh(`api/contents/${folder}all.json`)]);
  return reply.ok ? reply.json().catch(() => null) : null;
}

async function start() {
  if (await lacksItsWorker()) return location.reload();
  await beTheOnlyTab();
  const edition = await published();
  if (!edition && !(await stored()).some(file => file.path === path)) {
    return halt("There is no such lesson here", "It may not have been published yet.");
  }
  await import(new URL("config-utils.js", APP));
  const app = await until(() => window.jupyterapp);
  const panel = await until(() => app.shell.currentWidget?.context && app.shell.currentWidget);
  await panel.context.ready;
  const stopSaving = keepSaving(panel);
  part("#download").onclick = () => {
    download(panel.context.path, panel.context.model.toJSON());
    tell(`${panel.context.path.split("/").pop()} is in your downloads. It is not handed in until you send it in.`);
  };
  document.body.classList.toggle("demo", isDemo);
  offerUpload(app, panel, edition, stopSaving);
  part("#curtain h1").textContent = "Starting Python…";
  await watchPython(app, panel); // Jupyter would not run a cell before then
  part("#curtain").hidden = true;
  offerCorrection(app, panel, edition, stopSaving);
  tellWhatWasLeft();
  if (!isDemo) offerRerun(app, panel);
}

start().catch(error => {
  console.error(error);
  halt("The lesson could not load", "Check your connection, and reload this page. Your saved work has not been touched.");
});
