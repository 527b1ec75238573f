// The parts of a notebook's page that lie around Jupyter's own.

export const path = new URLSearchParams(location.search).get("path") ?? "";
const LEFT = `cardtable-notice ${location.pathname} ${path}`; // for this notebook alone

export const part = selector => document.querySelector(selector);

export const pause = milliseconds => new Promise(resolve => setTimeout(resolve, milliseconds));

export async function until(found) {
  while (!found()) await pause(50);
  return found();
}

// In place of the notebook.
export function halt(heading, advice) {
  part("#curtain h1").textContent = heading;
  part("#curtain p").textContent = advice;
  part("#curtain").classList.add("halted");
  part("#curtain").hidden = false;
}

// Above the notebook, with a button if there is something to do.
export function tell(words, label = "", action = null) {
  const notice = part("#notice");
  const act = notice.querySelector(".act");
  notice.querySelector("span").textContent = words;
  Object.assign(act, { textContent: label, hidden: !action });
  act.onclick = () => {
    notice.hidden = true;
    action();
  };
  notice.querySelector(".dismiss").onclick = () => (notice.hidden = true);
  notice.hidden = false;
}

export function tellAfterReload(words) {
  sessionStorage.setItem(LEFT, words);
  location.reload();
}

export function tellWhatWasLeft() {
  const words = sessionStorage.getItem(LEFT);
  sessionStorage.removeItem(LEFT);
  if (words) tell(words);
}
