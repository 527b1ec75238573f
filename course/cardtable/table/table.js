// The table round the felt: its tools, its words, the keyboard, and the conversation with the kernel.

const PAUSE_MS = 750; // between two scenes, unless that would make the wait for your turn longer than...
const ROUND_MS = 6000;
const PATIENCE_MS = 4000;
const REEL_KEYS = "The arrows step, Home and End jump, and P plays or pauses.";
const NO_KERNEL = "Python has been restarted or shut down. To play, run this cell again.";
const SILENCE = "No answer yet. If a cell is still running, wait for it. If not, run this cell again.";

class TableView {
  constructor(model) {
    this.model = model;
    this.felt = new FeltView();
    this.reel = new ReelView(this);
    this.choices = [];
    for (const name of ["title", "said", "prompt", "why", "remark", "trouble", "printed", "rules"]) this[name] = part(name);
    this.rules.hidden = true;
    this.voice = make("div", { class: "ct-voice", role: "status" });
    this.element = make("div", { class: "ct-table", role: "group", tabindex: -1 });
    this.frame = part("frame", "div", this.element);
    this.frame.addEventListener("fullscreenchange", () => document.fullscreenElement || this.enlarge(false));
    const bar = this.makeBar();
    const words = [this.said, this.prompt, this.why, this.remark, this.printed, this.trouble];
    this.element.append(
      bar,
      this.rules,
      part("stage", "div", this.felt.element, this.reel.python),
      this.reel.controls, // above the words, whose length would move the buttons from under the pointer
      part("words", "div", ...words, part("after", "div", this.tools.replay, this.tools.again)),
      this.voice,
    );
    this.felt.element.addEventListener("click", (event) => this.onClick(event));
    this.element.addEventListener("keydown", (event) => this.onKey(event));
  }

  makeBar() {
    const toggle = (label, onToggle) => {
      const tool = button(label, () => {
        const on = tool.getAttribute("aria-pressed") !== "true";
        tool.setAttribute("aria-pressed", on);
        onToggle(on);
      });
      tool.setAttribute("aria-pressed", false);
      return tool;
    };
    this.menus = { opponents: this.makeMenu("opponents", "Opponents"), against: this.makeMenu("against", "Against") };
    this.tools = {
      again: button("Same deal again", () => this.restart("again")),
      replay: button("Replay this game", () => this.restart("replay")),
      new: button("New game", () => this.restart("new")),
      memory: button("Memory aid", () => this.request("memory")),
      quick: toggle("Quick", (on) => (this.quick = on)),
    };
    this.large = toggle("Large", (on) => {
      this.enlarge(on);
      if (on) this.frame.requestFullscreen?.().catch(() => {}); // where that is not allowed, it grows in the page
      else if (document.fullscreenElement) document.exitFullscreen();
    });
    const help = toggle("Help", (on) => (this.rules.hidden = !on));
    const tools = [this.tools.new, this.tools.memory, this.tools.quick, this.large, help];
    return part("tools", "div", this.title, ...Object.values(this.menus), ...tools);
  }

  makeMenu(name, label) {
    const select = make("select");
    select.addEventListener("change", () => {
      this.restart("new", { [name]: this.page.menus[name].options[select.selectedIndex][0] });
    });
    return part("menu", "label", make("span", {}, label), select);
  }

  enlarge(on) {
    this.element.classList.toggle("ct-large", on);
    this.large.setAttribute("aria-pressed", on);
  }

  restart(what, value) {
    if (this.request(what, value)) this.reel.forget();
  }

  /** Ask the kernel for something, unless it has yet to answer the last request. */
  request(what, value = null) {
    if (this.waiting) return false;
    const tell = (words) => (this.prompt.textContent = this.voice.textContent = words);
    try {
      this.model.send({ do: what, value, stamp: this.page.stamp });
    } catch {
      tell(NO_KERNEL);
      return false;
    }
    this.waiting = setTimeout(() => tell(SILENCE), PATIENCE_MS);
    this.element.dataset.busy = true;
    return true;
  }

  /** A new page has come. Without `live`, it was there before this view was, and is not acted out. */
  update(live) {
    const before = this.page;
    const page = (this.page = this.model.get("page"));
    this.stop();
    this.element.dataset.game = page.game;
    this.element.dataset.stamp = page.stamp;
    this.element.classList.toggle("ct-reel", Boolean(page.reel));
    this.element.setAttribute("aria-label", `${page.title} table`);
    this.drawBar(page);
    const onward = !page.reel || page.reel.at === before?.reel?.at + 1;
    const acted = live && page.fresh && onward && !(this.quick && !page.reel);
    this.act(acted ? page.scenes : page.scenes.slice(-1), acted);
    if (!acted) this.said.textContent = page.scenes.findLast((scene) => scene.said)?.said ?? "";
    if (live && page.fresh) this.announce(page);
  }

  drawBar(page) {
    const focused = this.element.contains(document.activeElement) && document.activeElement;
    this.title.textContent = page.title;
    for (const [name, tool] of Object.entries(this.tools)) tool.hidden = !page.tools.includes(name);
    this.tools.memory.setAttribute("aria-pressed", page.memory);
    for (const [name, label] of Object.entries(this.menus)) {
      const menu = page.menus[name];
      label.hidden = !menu;
      if (!menu) continue;
      label.lastChild.replaceChildren(...menu.options.map(([key, text]) => new Option(text, key)));
      label.lastChild.value = menu.value;
    }
    const keys = page.reel ? REEL_KEYS : `${page.keys} Or move with Tab or the arrows, and press Enter.`;
    const lines = [...page.rules, `By keyboard: ${keys} Escape goes back to the notebook.`];
    this.rules.replaceChildren(...lines.map((line) => make("p", {}, line)));
    if (focused?.hidden) this.element.focus(); // or the next key would go to the notebook
  }

  /** Show the scenes one after another. Only the last has choices, so nothing can be clicked out of turn. */
  act([scene, ...rest], moving) {
    this.draw(scene);
    if (moving) this.felt.fly(scene.flights);
    this.element.dataset.busy = rest.length > 0 || Boolean(this.waiting);
    this.element.classList.toggle("ct-acting", rest.length > 0);
    const pause = rest[0]?.said ? Math.min(PAUSE_MS, ROUND_MS / this.page.scenes.length) : 0;
    if (rest.length) this.timer = setTimeout(() => this.act(rest, moving), pause);
  }

  draw(scene) {
    const { reel } = this.page;
    this.choices = scene.choices;
    this.refusal = scene.refusal;
    this.felt.draw(scene);
    if (scene.said || scene.trouble) this.said.textContent = scene.said;
    this.prompt.textContent = scene.prompt;
    this.why.textContent = reel?.why ?? "";
    this.remark.textContent = reel?.marks.find((mark) => mark.here)?.words ?? "";
    this.printed.textContent = scene.printed;
    this.trouble.innerHTML = scene.trouble; // a report of the kit's, in which the student's text is escaped
    this.reel.draw(reel, scene);
  }

  announce({ scenes, reel }) {
    const last = scenes.at(-1);
    const trouble = last.trouble && "The reason is under the table.";
    const said = scenes.filter((scene) => !scene.passing).map((scene) => scene.said);
    const lines = [...said, last.headline, last.prompt, trouble, reel?.why, this.remark.textContent];
    this.voice.textContent = lines.filter(Boolean).join(" ");
  }

  choose(choice) {
    if (choice && this.request("answer", choice.word)) this.comeIntoView();
  }

  /** A table often appears with slot 1 and its words below the screen, and here the arrows do not scroll. */
  comeIntoView() {
    this.element.scrollIntoView({ block: "nearest" });
  }

  onClick(event) {
    const key = event.target.closest(".ct-spot")?.dataset.spot;
    if (!key || event.detail > 1) return; // not a double click
    const choice = this.choices.find((choice) => choice.spot === key);
    if (choice) this.choose(choice);
    else if (this.choices.length && !this.waiting) this.why.textContent = this.voice.textContent = this.refusal;
  }

  onKey(event) {
    const forTheNotebook = event.ctrlKey || event.metaKey || event.altKey || (event.shiftKey && event.key === "Enter");
    if (event.key === "Escape") this.element.closest(".jp-Cell")?.focus();
    if (forTheNotebook || event.key === "Escape") return;
    event.stopPropagation(); // to a notebook, D D means "delete this cell"
    if (event.target.matches("select, input")) return;
    const keys = this.page.reel ? this.reel.keys() : this.keys();
    const action = keys[event.key.length === 1 ? event.key.toUpperCase() : event.key];
    const held = event.repeat && !this.page.reel && !/^(Tab|Arrow)/.test(event.key);
    if (action || held) event.preventDefault();
    if (held || !action) return;
    action();
    this.comeIntoView();
  }

  keys() {
    const buttons = this.choices.map((choice) => this.felt.spot(choice.spot).button);
    const at = buttons.indexOf(document.activeElement);
    const next = () => buttons[(at + 1) % buttons.length]?.focus();
    const previous = () => buttons.at(Math.max(at, 0) - 1)?.focus();
    const shortcuts = this.choices.map((choice) => [choice.shortcut, () => this.choose(choice)]);
    return { ArrowUp: next, ArrowRight: next, ArrowDown: previous, ArrowLeft: previous, ...Object.fromEntries(shortcuts) };
  }

  stop() {
    clearTimeout(this.timer);
    clearTimeout(this.waiting);
    this.waiting = null;
  }
}

function render({ model, el }) {
  const table = new TableView(model);
  model.on("change:page", () => table.update(true));
  table.enlarge(model.get("large"));
  table.update(false);
  el.append(table.frame);
  return () => {
    table.stop();
    table.reel.pause();
  };
}

export default { render };
