// Shows on the front page what this browser holds, even of a lesson that has left the site.

import { download, pageOf, stampOf, stored } from "./files.js";

function savedNote(file) {
  const when = new Date(file.last_modified).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const button = Object.assign(document.createElement("button"), { textContent: "Download" });
  button.ariaLabel = `Download ${file.name}`;
  button.onclick = () => download(file.path, file.content);
  return [` · Saved here on ${when}`, button];
}

function other(file) {
  const item = document.createElement("li");
  item.append(Object.assign(document.createElement("a"), { href: pageOf(file.path), textContent: file.path }));
  item.append(...savedNote(file));
  return item;
}

async function showWork() {
  const files = new Map((await stored()).map(file => [file.path, file]));
  for (const lesson of document.querySelectorAll(".lessons li")) {
    const file = files.get(lesson.dataset.path);
    lesson.classList.toggle("begun", Boolean(file));
    lesson.querySelector(".saved").replaceChildren(...(file ? savedNote(file) : []));
    files.delete(lesson.dataset.path);
  }
  const others = [...files.values()].filter(file => stampOf(file.content).lesson !== ""); // a demo is nobody's work
  document.querySelector("#others ul").replaceChildren(...others.map(other));
  document.querySelector("#others").hidden = others.length === 0;
}

addEventListener("pageshow", event => event.persisted && showWork());
showWork();
