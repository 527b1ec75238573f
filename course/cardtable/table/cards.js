// Draws the felt: the rows, the piles and the hand of a scene. It is one module with `reel.js` and `table.js`.

const BACK = "?";
const WORTH = { A: 1, J: 11, Q: 0, K: 13 };
const FLIGHT_MS = 320;

/** An element. Children that are strings become text, never markup. */
function make(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

function part(name, tag = "div", ...children) {
  return make(tag, { class: `ct-${name}` }, ...children);
}

function button(label, onClick) {
  const element = make("button", { class: "ct-tool", type: "button" }, label);
  element.addEventListener("click", onClick);
  return element;
}

/** A place for a card. It is always the same button, since replacing or disabling one would drop the focus. */
class SpotView {
  constructor(key) {
    this.card = part("card", "span", (this.face = part("face", "span")));
    this.caption = part("caption", "span");
    this.offer = part("offer", "span");
    const well = part("well", "span", this.card, this.offer);
    this.button = make("button", { class: "ct-spot", type: "button", "data-spot": key }, well, this.caption);
  }

  draw(spot, choice) {
    const shown = spot.face === BACK ? (spot.remembered ?? "") : spot.face;
    this.face.textContent = shown;
    this.card.dataset.side = spot.face === BACK ? "back" : spot.face ? "front" : "none";
    this.card.dataset.rank = shown;
    this.card.dataset.worth = shown in WORTH ? `worth ${WORTH[shown]}` : "";
    this.button.style.setProperty("--value", Number(shown) || 0);
    this.caption.textContent = spot.caption;
    this.offer.replaceChildren(...(choice ? [choice.label, make("kbd", {}, choice.shortcut)] : []));
    this.button.classList.toggle("ct-fresh", spot.fresh);
    this.button.tabIndex = choice ? 0 : -1;
    this.button.setAttribute("aria-disabled", !choice);
    this.button.setAttribute("aria-keyshortcuts", choice?.shortcut ?? "");
    this.button.setAttribute("aria-label", describe(spot, choice));
  }
}

function describe(spot, choice) {
  const back = spot.remembered ? `face down, you laid the ${spot.remembered} here` : "face down";
  const face = spot.face === BACK ? back : spot.face || "empty";
  const name = spot.key === "deck" ? spot.caption : spot.name;
  return `${choice ? `${choice.label}: ` : ""}${name}, ${face}`;
}

class RowView {
  constructor(buttons) {
    this.name = part("name", "span");
    this.badge = part("badge", "span");
    this.did = part("did");
    const plate = part("plate", "div", this.name, this.badge);
    this.element = make("div", { class: "ct-row", role: "group" }, plate, part("cards", "div", ...buttons), this.did);
  }

  draw(row) {
    this.name.textContent = row.name;
    this.badge.textContent = row.badge;
    this.did.textContent = row.did.replace(/(?<=the|slot) /g, "\u00a0"); // a line does not start with a card
    this.element.dataset.standing = row.standing;
    this.element.setAttribute("aria-label", row.name);
  }
}

class FeltView {
  constructor() {
    this.spots = new Map();
    this.rows = [];
    this.rivals = part("rivals");
    this.own = part("own");
    this.hand = part("hand");
    this.headline = part("headline");
    const piles = part("piles", "div", this.spot("deck").button, this.spot("discard").button);
    this.element = part("felt", "div", this.rivals, part("middle", "div", piles, this.hand, this.headline), this.own);
  }

  spot(key) {
    if (!this.spots.has(key)) this.spots.set(key, new SpotView(key));
    return this.spots.get(key);
  }

  buttons(spots) {
    return spots.map((spot) => this.spot(spot.key).button);
  }

  draw(scene) {
    const rowSpots = scene.rows.flatMap((row) => row.spots);
    const seating = rowSpots.map((spot) => spot.key).join();
    if (seating !== this.seating) {
      this.seating = seating;
      this.rows = scene.rows.map((row) => new RowView(this.buttons(row.spots)));
      this.rivals.replaceChildren(...this.rows.slice(0, -1).map((row) => row.element));
      this.own.replaceChildren(this.rows.at(-1).element);
    }
    const hand = this.buttons(scene.hand);
    if (hand[0] !== this.hand.firstChild) this.hand.replaceChildren(...hand);
    scene.rows.forEach((row, index) => this.rows[index].draw(row));
    for (const spot of [...rowSpots, ...scene.piles, ...scene.hand]) {
      this.spot(spot.key).draw(spot, scene.choices.find((choice) => choice.spot === spot.key));
    }
    this.headline.textContent = scene.headline;
    this.element.classList.toggle("ct-over", Boolean(scene.headline));
  }

  /** Slide each card that has moved from where it was to where it has been drawn. */
  fly(flights) {
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    flights.forEach(([from, to], number) => {
      const { card } = this.spot(to);
      const [start, end] = [from, to].map((key) => this.spot(key).card.parentNode.getBoundingClientRect());
      const x = (start.left + start.right - end.left - end.right) / 2;
      const y = (start.top + start.bottom - end.top - end.bottom) / 2;
      const path = { transform: [`translate(${x}px, ${y}px)`, "none"], zIndex: [5, 5] };
      card.animate(path, { duration: FLIGHT_MS, delay: number * 14, easing: "ease-out", fill: "backwards" });
    });
  }
}
