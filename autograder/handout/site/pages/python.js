// Says what Python is doing, and stands in for the stop button, which cannot interrupt it in a browser.

import { APP } from "./files.js";
import { part, pause, tell, until } from "./page.js";

const INTERRUPT = "^C"; // cardtable/browser.py turns this answer to `input` into a KeyboardInterrupt
const PATIENCE = 90_000;
const A_MOMENT = 1000;

// The list of packages names the library's wheel, which changes with a new publication.
export async function refreshPackages() {
  const fresh = address => fetch(address, { cache: "no-cache" });
  const config = (await (await fresh(new URL("jupyter-lite.json", APP))).json())["jupyter-config-data"];
  const [kernel] = Object.values(config.litePluginSettings);
  await fresh(new URL("pyodide-lock.json", new URL(kernel.pyodideUrl, APP)));
}

// Resolves once Python has started, or has been waited for long enough.
export async function watchPython(app, panel) {
  const session = panel.sessionContext;
  const isUp = () => ["idle", "busy"].includes(session.kernelDisplayStatus);
  let working;

  function say(words, isWaiting) {
    part("#python").textContent = words;
    part("#python").classList.toggle("waiting", isWaiting);
  }

  function show() {
    clearTimeout(working);
    say(isUp() ? "Python is ready" : "Starting Python…", !isUp());
    if (session.kernelDisplayStatus === "busy") working = setTimeout(say, A_MOMENT, "Python is running a cell…", true);
  }

  session.statusChanged.connect(show);
  session.connectionStatusChanged.connect(show);
  session.statusChanged.connect((_, status) => status === "restarting" && refreshPackages());
  app.commands.commandExecuted.connect((_, { id, result }) => {
    if (id === "notebook:interrupt-kernel") interrupt(panel);
    if (id === "notebook:run-all-cells") showWhereItEnds(panel, result);
  });
  await Promise.race([until(isUp), pause(PATIENCE)]);
  show();
  if (!isUp()) {
    tellSlow();
  } else if (!navigator.serviceWorker) {
    tell("In this window, input() will not work. It needs an https address, and no private browsing.");
  }
}

// A reopened lesson still shows its old outputs, "Ready." among them, though Python knows nothing of their cells.
export function offerRerun(app, panel) {
  const lastRun = () => panel.content.widgets.findLastIndex(cell => cell.model.executionCount);
  if (lastRun() < 0 || !part("#notice").hidden) return;
  const words = "Your work is here, but Python has started afresh. It knows nothing of your cells until they run again.";
  tell(words, "Run them, up to where I was", () => {
    panel.content.activeCellIndex = lastRun();
    app.commands.execute("notebook:run-all-above");
    panel.content.activeCellIndex = lastRun();
    showWhereItEnds(panel, app.commands.execute("notebook:run-cell"));
  });
}

// The outputs of a long run push its last cell, and so a lesson's total, off the screen.
async function showWhereItEnds({ content }, run) {
  await run;
  await pause(A_MOMENT); // for the last outputs to be drawn
  if (content.mode === "command") content.scrollToItem(content.activeCellIndex, "center");
}

function tellSlow() {
  tell("Python is slow to start. Check your connection. Your work is safe.", "Try again", () => location.reload());
}

async function interrupt(panel) {
  const box = [...panel.node.querySelectorAll(".jp-Stdin-input")].pop();
  if (box) {
    box.value = INTERRUPT;
    box.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter" }));
  }
  const isBusy = () => panel.sessionContext.kernelDisplayStatus === "busy";
  await pause(box ? 3000 : 500);
  if (isBusy()) {
    const words = "In a browser, the only way to stop a cell is to restart Python. Your notebook stays as it is.";
    tell(words, "Restart Python", () => panel.sessionContext.restartKernel());
    await until(() => !isBusy());
    part("#notice").hidden ||= part("#notice span").textContent === words;
  }
}

// Calls a function of the library's on JSON values, and leaves no name behind in the notebook.
export async function askPython(panel, module, name, ...values) {
  await panel.sessionContext.ready;
  const json = "__import__('json')";
  const call = `__import__('importlib').import_module('${module}').${name}`;
  const argumentList = `${json}.loads(${JSON.stringify(JSON.stringify(values))})`;
  const code = `__import__('sys').stdout.write(${json}.dumps(${call}(*${argumentList})));`;
  const request = panel.sessionContext.session.kernel.requestExecute({ code, store_history: false });
  let printed = "";
  request.onIOPub = ({ content }) => (printed += content.name === "stdout" ? content.text : "");
  const { content } = await request.done;
  if (content.status !== "ok") throw new Error(content.evalue);
  return JSON.parse(printed);
}
