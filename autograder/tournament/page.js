// The page round the card table. `render` is the table's own; the saved steps answer it in place of a kernel.

const byId = (id) => document.getElementById(id);
const reels = JSON.parse(byId("reels").textContent);
const gameButtons = [...byId("games").querySelectorAll("button")];
const percent = (element, name) => 100 * element.style.getPropertyValue(name);
let closeTable;

function showGame(number) {
  const { page, steps } = reels[number];
  let at = 0;
  let changed;
  const model = {
    get: (name) => ({ large: true, page: { ...page, ...steps[at], stamp: at } })[name],
    on: (event, listener) => (changed = listener),
    send: ({ value }) => queueMicrotask(() => ((at = value), changed())),
  };
  closeTable?.();
  byId("table").replaceChildren();
  closeTable = render({ model, el: byId("table") });
  gameButtons.forEach((each, index) => each.setAttribute("aria-pressed", index === number));
  focusView();
}

/** So that the arrows scroll the ranking, or step through the game, at once. */
function focusView() {
  const view = document.querySelector("section:not([hidden])");
  (view.querySelector("#list, .ct-table") ?? view).focus();
}

function showView() {
  const links = [...document.querySelectorAll("nav a")];
  const current = links.find((link) => link.hash === location.hash) ?? links[0];
  for (const link of links) {
    link.setAttribute("aria-current", link === current);
    byId(link.hash.slice(1)).hidden = link !== current;
  }
  focusView();
  zoom();
}

/** Fit the chart's axis to the rows that are in view. On the whole scale, neighbours would all look alike. */
function zoom() {
  const [top, bottom] = [byId("axis"), byId("list")].map((each) => each.getBoundingClientRect().bottom);
  const seen = [...document.querySelectorAll(".interval")].filter((interval) => {
    const { y } = interval.getBoundingClientRect();
    return y > top && y < bottom;
  });
  if (!seen.length) return;
  const low = Math.min(...seen.map((each) => percent(each, "--at")));
  const high = Math.max(...seen.map((each) => percent(each, "--to")));
  const step = [2, 5, 10, 20].find((each) => high - low < 5 * each) ?? 20;
  const [from, to] = [Math.floor(low / step) * step, Math.ceil(high / step) * step];
  const { style } = document.querySelector("table");
  style.setProperty("--from", from / 100);
  style.setProperty("--zoom", `${10000 / (to - from)}%`);
  const ticks = Array.from({ length: (to - from) / step + 1 }, (_, index) => from + index * step);
  byId("ticks").replaceChildren(...ticks.map((tick) => make("span", { style: `--at: ${tick / 100}` }, `${tick}%`)));
  for (const tag of document.querySelectorAll(".forfeits")) {
    tag.classList.toggle("right", percent(tag.previousElementSibling, "--at") < (from + to) / 2);
  }
  nameTheBots(from, to);
}

/** Each name goes on the lower of two lines that has room for it. */
function nameTheBots(from, to) {
  const taken = [Infinity, Infinity]; // the left end of the last name on each line
  for (const name of byId("axis").querySelectorAll("b")) {
    name.hidden = false;
    const { left, right } = name.getBoundingClientRect();
    const line = taken.findIndex((end) => right + 8 < end);
    name.hidden = line < 0 || percent(name, "--at") < from || percent(name, "--at") > to;
    name.style.setProperty("--line", line);
    if (!name.hidden) taken[line] = left;
  }
}

/** The bots stay, so that whoever is found is seen among them. */
function find() {
  const wanted = byId("find").value.trim().toLowerCase();
  const rows = [...document.querySelectorAll("tbody tr:not(.bot)")];
  for (const row of rows) row.hidden = !row.dataset.name.toLowerCase().includes(wanted);
  byId("found").textContent = wanted && `${rows.filter((row) => !row.hidden).length} found`;
  byId("list").scrollTop = 0;
  zoom();
}

/** A presenter's clicker sends Page Up and Page Down. */
function click(event) {
  const key = { PageUp: "ArrowLeft", PageDown: "ArrowRight" }[event.key];
  if (!key) return;
  event.preventDefault();
  byId("table").querySelector(".ct-table").dispatchEvent(new KeyboardEvent("keydown", { key }));
}

gameButtons.forEach((each, number) => each.addEventListener("click", () => showGame(number)));
byId("find").addEventListener("input", find);
byId("table").addEventListener("keydown", click, { capture: true });
byId("list").addEventListener("scroll", zoom);
addEventListener("resize", zoom);
addEventListener("hashchange", showView);
if (reels.length) showGame(0);
showView();
