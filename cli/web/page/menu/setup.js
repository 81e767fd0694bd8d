/** Sets one game up. The server says what can be chosen, and what does not go together. */

import { element } from "../dom.js";
import { facts, lid } from "./box.js";
import { icon } from "./icons.js";
import { players } from "./players.js";
import { redraw } from "./redrawing.js";
import { houseRules, options } from "./rules.js";

/** @typedef {import("./types.js").Order} Order */
/** @typedef {import("./types.js").Form} Form */
/** @typedef {import("./types.js").Parts} Parts */
/** @typedef {Setup & {parts: Parts, form: Form, order: Order}} Sheet One that has its form. */

export class Setup {
  /** @type {Parts | null} */
  parts = null;
  /** @type {Form | null} */
  form = null;
  /** @type {Order | null} */
  order = null;
  /** @type {Map<string, string>} Why each of these house rules cannot be ticked. */
  conflicts = new Map();
  #game = "";
  /** @type {string | undefined} With the house rules that are ticked. */
  #picture;
  /** @type {{why: string, details: string} | null} */
  #refusal = null;
  /** @type {import("./types.js").Chair[]} Those who have been counted out, in case they come back. */
  #chairs = [];
  /** The number of the last message. Answers to earlier ones are out of date. */
  #asked = 0;
  /** @type {"" | "look" | "start"} */
  #awaited = "";
  #cover = element("div.cover");
  #sections = [players, houseRules, options].map((draw) => ({
    draw,
    node: element("section.sheet"),
  }));
  #trouble = element("div.trouble.sheet", { role: "alert" });
  #bar = element("div.bar");
  #send;

  /** @param {HTMLElement} container @param {(message: object) => boolean} send */
  constructor(container, send) {
    this.#send = send;
    addEventListener("keydown", ({ key, target }) => {
      const isMeant = key === "Escape" && this.#game && !(target instanceof HTMLSelectElement);
      if (isMeant) this.#cover.querySelector("a")?.click();
    });
    const sections = this.#sections.map(({ node }) => node);
    container.append(
      element("div.front", {}, this.#cover, this.#bar),
      element("div.choices", {}, this.#trouble, sections),
    );
  }

  /** @param {Parts} parts */
  show(parts) {
    const mistake = (/** @type {Parts | null} */ some) =>
      some?.games.find((game) => game.name === this.#game)?.mistake;
    const isSaved = mistake(parts) !== mistake(this.parts);
    this.parts = parts;
    if (isSaved) this.#look();
    this.#draw();
  }

  /** Also after the line has been down. @param {string} game @param {{isFromShelf: boolean}} how */
  open(game, { isFromShelf }) {
    const isNew = game !== this.#game;
    if (isNew) {
      this.close();
      this.#game = game;
      this.order = history.state?.order ?? null;
      if (!history.state) history.replaceState({ isFromShelf }, "");
    }
    this.#look();
    if (!isNew) return;
    scrollTo(0, 0);
    this.#cover.querySelector("h1")?.focus();
  }

  close() {
    this.#game = this.#awaited = "";
    this.form = this.order = this.#refusal = null;
    this.#picture = undefined;
    this.#chairs = [];
    this.#asked += 1;
    this.conflicts.clear();
  }

  /** @param {any} message */
  hear(message) {
    if (message.is === "started" && this.#game) return location.assign(`/table/${message.table}`);
    if (message.n !== this.#asked) return;
    if (message.is === "conflict") this.conflicts.set(message.rule, message.why);
    else if (message.is === "picture") this.#picture = message.picture ?? undefined;
    else this.#awaited = "";
    if (message.is === "form") this.#accept(message, message.order);
    if (message.is === "refused") this.#refusal = message;
    this.#draw();
    if (message.is === "refused") this.#trouble.scrollIntoView({ block: "center" });
  }

  /** For what the server need not be asked about. @param {(order: Order) => unknown} edit */
  change(edit) {
    if (this.order) edit(this.order);
    this.#draw();
  }

  /** @param {number} count */
  seat(count) {
    if (!this.order) return;
    const chairs = Object.assign(this.#chairs, this.order.seats);
    this.order.seats = Array.from(
      { length: count },
      (_, n) => chairs[n] ?? { who: "bot", name: "" },
    );
    this.#look();
  }

  /** @param {string} rule @param {boolean} isTicked */
  tick(rule, isTicked) {
    if (!this.order) return;
    this.order.rules = this.order.rules.filter((other) => other !== rule);
    if (isTicked) this.order.rules.push(rule);
    else this.conflicts.clear();
    this.#look();
  }

  /** @param {string} name @param {string} value */
  set(name, value) {
    const option = this.form?.options.find((one) => one.name === name);
    if (!this.order || !option) return;
    this.order.options[name] = option.value = value;
    // A field tells of a change as the focus leaves it, which must first arrive somewhere.
    setTimeout(() => this.#look());
  }

  /** Names may have been typed while the server thought. @param {Form} form @param {Order} order */
  #accept(form, order) {
    const own = this.form && this.order;
    this.form = form;
    this.order = order;
    if (!own) return;
    const chairs = Object.assign(this.#chairs, own.seats);
    order.seats = order.seats.map((seat, n) => chairs[n] ?? seat);
    order.strength = own.strength;
    order.real = own.real && Boolean(form.real);
  }

  #look() {
    this.#ask("look", this.order ? { order: this.order } : { do: "open", game: this.#game });
  }

  /** @param {"look" | "start"} what @param {object} fields */
  #ask(what, fields) {
    this.#refusal = null;
    this.#awaited = this.#send({ do: what, n: ++this.#asked, ...fields }) ? what : "";
    this.#draw();
  }

  #draw() {
    const { parts, order, form } = this;
    const game = parts?.games.find(({ name }) => name === this.#game);
    if (!parts || !game) return;
    const { words } = parts;
    document.body.dataset.state = this.#awaited ? "busy" : "ready";
    redraw(
      this.#cover,
      element(
        "a.back",
        { href: "#", "data-key": "back", onclick: goBack },
        icon("back"),
        words["menu-back"],
      ),
      lid(parts, game.name, this.#picture),
      element("h1", { tabindex: -1, "data-key": "title" }, game.title),
      facts(game, words),
      element("p.about", {}, form?.about ?? game.about),
    );
    const refusal = this.#refusal;
    redraw(
      this.#trouble,
      refusal && element("p.refusal", {}, refusal.why),
      refusal?.details && element("pre", {}, refusal.details),
    );
    for (const { draw, node } of this.#sections) {
      redraw(node, ...(form && order ? draw(/** @type {Sheet} */ (this)) : []));
    }
    this.#drawBar(parts);
    this.#keep();
  }

  /** @param {Parts} parts */
  #drawBar({ words, lang }) {
    const isReady = Boolean(this.form) && this.#awaited !== "start";
    const query = new URLSearchParams({ lang, order: JSON.stringify(this.order) });
    const play = {
      type: "button",
      "data-key": "play",
      "aria-disabled": !isReady && "true",
      onclick: () => isReady && this.#ask("start", { order: this.order }),
    };
    const isWaiting = !isReady && this.#awaited;
    redraw(
      this.#bar,
      element(
        "button.button.primary",
        play,
        icon("play"),
        words[isWaiting ? "menu-waiting" : "menu-play"],
      ),
      element(
        this.form ? "a.button" : "a.button.closed",
        { href: this.form && `/menu/rules?${query}`, "data-key": "rules" },
        icon("book"),
        words["menu-rules"],
      ),
    );
  }

  /** For a reload, and for the way back from the rules. */
  #keep() {
    const state = { ...history.state, order: this.order };
    if (JSON.stringify(state) === JSON.stringify(history.state)) return;
    try {
      history.replaceState(state, "");
    } catch {
      // Safari allows only so many in a minute.
    }
  }
}

/** @param {Event} event */
function goBack(event) {
  if (!history.state?.isFromShelf) return;
  event.preventDefault();
  history.back();
}
