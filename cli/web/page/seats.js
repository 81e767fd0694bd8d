/** The dialog in which a device takes a seat, gives it up, and sees who else is there. */

import { element } from "./dom.js";
import { nameField } from "./menu/controls.js";
import { howToInvite, invitation } from "./menu/invitation.js";
import { redraw } from "./menu/redrawing.js";
import { choose, setting } from "./settings.js";
import { plain, token } from "./words.js";

/**
 * @typedef {import("./words.js").Look & {
 *   held: "bot" | "here" | "there" | "away" | "open", isNamed: boolean, mayFree: boolean
 * }} Seat
 */

export class Seats {
  #dialog = /** @type {HTMLDialogElement} */ (
    element("dialog.seats", { "aria-labelledby": "seats-title" })
  );
  #refusal = "";
  /** @type {Record<string, any>} */
  #parts = {};
  /** @type {Map<string, string>} What has been typed for each open seat. */
  #typed = new Map();
  /** Whether this device is `asking` for a seat, `inviting` others, `watching` or `playing`. */
  #standing = "";
  #link;

  /** @param {HTMLElement} container @param {import("./link.js").Link} link */
  constructor(container, link) {
    this.#link = link;
    container.append(this.#dialog);
  }

  /** @param {import("./link.js").Frame} frame */
  show({ parts, changed, news }) {
    this.#parts = parts;
    if (this.#dialog.open && news.reply?.isRefusal) {
      this.#refusal = plain(news.reply.runs);
      this.#draw();
    }
    if (!["seats", "join", "words"].some((part) => changed.has(part))) return;
    const [before, now] = [this.#standing, standing(parts.seats)];
    this.#standing = now;
    this.#draw();
    if (now === before) return;
    // Whoever has just sat down wants the board, and leaves the inviting to the others.
    if (now === "playing" || (now === "inviting" && before === "asking")) this.#dialog.close();
    else if (!before || now === "asking" || (now === "watching" && before !== "asking"))
      this.open();
  }

  open() {
    if (this.#dialog.open || !this.#standing) return;
    this.#refusal = "";
    this.#draw();
    this.#dialog.showModal();
    // A field that had the focus would bring up a phone's keyboard.
    const first = this.#standing === "asking" ? "[data-sit]" : "[data-key=close]";
    /** @type {HTMLElement | null} */ (this.#dialog.querySelector(first))?.focus({
      preventScroll: true,
    });
  }

  #draw() {
    const { words, join } = this.#parts;
    /** @type {Seat[]} */
    const seats = this.#parts.seats;
    const isAsking = this.#standing === "asking";
    const title = { asking: "seats-asking", watching: "seats-watching" }[this.#standing];
    const close = { type: "button", "data-key": "close", onclick: () => this.#dialog.close() };
    redraw(
      this.#dialog,
      element("h2", { id: "seats-title" }, words[title ?? "seats-title"]),
      this.#standing === "watching" && element("p", {}, words["seats-all-taken"]),
      join && this.#standing === "inviting" && invitation(join, words),
      element("ul", {}, ...seats.map((seat) => this.#row(seat))),
      this.#refusal && element("p.refusal", { role: "alert" }, this.#refusal),
      join && isAsking && invitation(join, words),
      !join && howToInvite(words),
      element(
        isAsking ? "button.button" : "button.button.primary",
        close,
        words[isAsking ? "seats-only-watch" : "seats-close"],
      ),
    );
  }

  /** @param {Seat} seat */
  #row(seat) {
    const { words } = this.#parts;
    if (seat.held === "open") return element("li.free", {}, token(seat), ...this.#offer(seat));
    const leave = {
      type: "button",
      "data-leave": seat.player,
      "data-key": `seat-${seat.player}`,
      "aria-describedby": `seat-${seat.player}`,
      onclick: () => this.#act({ do: "leave", seat: seat.player }),
    };
    return element(
      "li",
      { "data-held": seat.held },
      token(seat),
      element(
        "p",
        { id: `seat-${seat.player}` },
        element("b", {}, seat.name),
        element("small", {}, words[`seats-${seat.held}`]),
      ),
      seat.mayFree &&
        element("button.button", leave, words[seat.held === "here" ? "seats-leave" : "seats-free"]),
    );
  }

  /** @param {Seat} seat */
  #offer({ player, name, isNamed }) {
    const { words } = this.#parts;
    const isFirst = this.#standing === "asking";
    const usual = isNamed ? name : isFirst ? setting("name") : "";
    const typed = () => this.#typed.get(player) ?? usual;
    const sit = () => {
      if (isFirst && typed().trim()) choose("name", typed().trim());
      this.#act({ do: "sit", seat: player, name: typed() });
    };
    const label = words[isFirst ? "seats-your-name" : "menu-name"];
    const field = nameField(`name-${player}`, label, typed(), (text) =>
      this.#typed.set(player, text),
    );
    field.setAttribute("aria-describedby", `seat-${player}`);
    field.addEventListener("keydown", (event) => event.key === "Enter" && sit());
    const button = element(
      isFirst ? "button.button.primary" : "button.button",
      {
        type: "button",
        "data-sit": player,
        "data-key": `seat-${player}`,
        "aria-describedby": `seat-${player}`,
        onclick: sit,
      },
      words[isFirst ? "seats-sit" : "seats-here-too"],
    );
    const whose = element("span.unseen", { id: `seat-${player}` }, name);
    return [element("p", {}, whose, element("small", {}, words["seats-open"]), field), button];
  }

  /** @param {{do: string} & Record<string, unknown>} message */
  #act(message) {
    this.#refusal = "";
    this.#link.act(message);
  }
}

/** @param {Seat[]} seats */
function standing(seats) {
  const has = (/** @type {string} */ held) => seats.some((seat) => seat.held === held);
  if (has("open")) return has("here") ? "inviting" : "asking";
  return has("here") || seats.every((seat) => seat.held === "bot") ? "playing" : "watching";
}
