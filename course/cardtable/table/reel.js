// The controls of a replay, and the Python beside its cards.

const REEL_MS = 1300; // for each step, while it plays

class ReelView {
  constructor(table) {
    this.table = table;
    this.slider = make("input", { type: "range", min: 0, "aria-label": "Step of the game" });
    this.slider.addEventListener("input", () => this.jump(Number(this.slider.value)));
    this.play = button("Play", () => this.toggle());
    this.play.classList.add("ct-main");
    this.move = part("move", "span");
    this.marks = part("marks");
    const back = [button("Start", () => this.jump(0)), button("Back", () => this.jump(this.wanted - 1))];
    const on = [button("Step", () => this.jump(this.wanted + 1)), button("End", () => this.jump(Infinity))];
    this.controls = part("controls", "div", ...back, this.play, ...on, this.slider, this.move, this.marks);
    this.code = part("code");
    this.lists = part("lists");
    this.python = part("python", "div", part("heading", "div", "This step in Python"), this.code);
    this.python.append(part("heading", "div", "The lists afterwards"), this.lists);
  }

  draw(reel, scene) {
    this.controls.hidden = this.python.hidden = !reel;
    if (!this.reel) this.wanted = reel?.at;
    this.reel = reel;
    if (!reel) return this.pause();
    if (this.wanted === reel.at) Object.assign(this.slider, { max: reel.last, value: reel.at });
    this.move.textContent = reel.move || (reel.at === reel.last ? "The end" : reel.at < 2 ? "The start" : "");
    this.slider.setAttribute("aria-valuetext", this.move.textContent || "Between moves");
    this.code.textContent = scene.code || "# no card is played";
    this.drawLists(scene);
    this.drawMarks(reel.marks);
    this.carryOn();
  }

  drawLists({ lists, code }) {
    const lines = lists.map(([name, value]) => {
      const line = part("list", "div", make("b", {}, `${name} = `), make("span", {}, value));
      line.classList.toggle("ct-used", code.split(/\W+/).includes(name));
      return line;
    });
    this.lists.replaceChildren(...(lines.length ? lines : [part("list", "div", "# nothing is dealt yet")]));
  }

  drawMarks(marks) {
    if (marks.length !== this.marks.children.length) {
      this.marks.replaceChildren(...marks.map(({ move, at }) => button(`★ Move ${move}`, () => this.jump(at))));
    }
    marks.forEach(({ here }, index) => this.marks.children[index].setAttribute("aria-current", here));
  }

  /** Presses that come faster than the kernel answers add up, so that none is lost. */
  carryOn() {
    clearTimeout(this.timer);
    if (this.wanted !== this.reel.at) this.table.request("step", this.wanted);
    else if (this.reel.at === this.reel.last) this.pause();
    else if (this.playing) this.timer = setTimeout(() => this.go(this.wanted + 1), REEL_MS);
  }

  go(step) {
    this.wanted = Math.max(0, Math.min(step, this.reel.last));
    this.carryOn();
  }

  jump(step) {
    this.pause();
    this.go(step);
  }

  pause() {
    clearTimeout(this.timer);
    this.playing = false;
    this.play.textContent = "Play";
  }

  toggle() {
    if (this.playing) return this.pause();
    this.playing = true;
    this.play.textContent = "Pause";
    this.go(this.wanted === this.reel.last ? 0 : this.wanted + 1);
  }

  /** Another game is coming. */
  forget() {
    this.pause();
    this.reel = null;
  }

  keys() {
    const to = (step) => () => this.jump(step);
    const steps = { ArrowLeft: to(this.wanted - 1), ArrowRight: to(this.wanted + 1), Home: to(0), End: to(Infinity) };
    return { ...steps, P: () => this.toggle() };
  }
}
