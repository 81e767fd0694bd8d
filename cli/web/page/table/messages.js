/** Replies, notices, and all that can go wrong. */

import { byId, element } from "../dom.js";
import { fill } from "./fill.js";
import { openProblem } from "./leaves.js";

/** @typedef {import("./view.js").View} View */
/** @typedef {import("../dom.js").Child} Child */

const READING = { least: 3500, eachLetter: 70 };
const HICCUP = 1200;
const gone = /** @type {HTMLDialogElement} */ (byId("gone"));
let replyTimer = 0;
let lineTimer = 0;
let failure = "";

/** @param {HTMLElement} node */
const timeToRead = (node) => READING.least + READING.eachLetter * (node.textContent ?? "").length;

/** @param {Child[]} words */
function reply(words, isRefusal = false) {
  const bubble = element(isRefusal ? "span.bubble.trouble" : "span.bubble", {}, words);
  hush();
  byId("reply").append(bubble);
  replyTimer = setTimeout(hush, timeToRead(bubble));
}

export function hush() {
  clearTimeout(replyTimer);
  byId("reply").replaceChildren();
}

/** @param {View} view @param {Record<string, any>} news */
export function showNews(view, news) {
  if (news.reply) reply(view.say(news.reply.runs), news.reply.isRefusal);
  if (news.failure) openProblem(view, view.word("page-failed"), news.failure);
  for (const runs of news.notices ?? []) {
    const notice = byId("notices").appendChild(element("p.notice", {}, view.say(runs)));
    setTimeout(() => notice.remove(), timeToRead(notice));
  }
}

/** A mistake in a ruleset that is being edited stays in sight, while play goes on. @param {View} view */
export function drawTroubles(view) {
  const { mistake } = view.parts;
  gone.close();
  if (view.parts.failure && view.parts.failure !== failure) {
    openProblem(view, view.word("page-failed"), view.parts.failure);
  }
  failure = view.parts.failure;
  const old = document.getElementById("mistake");
  if (old?.querySelector("pre")?.textContent === mistake) return;
  old?.remove();
  if (!mistake) return;
  const summary = element("summary", {}, view.word("page-mistake"));
  const text = element("pre.problem", { tabindex: 0 }, mistake);
  byId("notices").prepend(
    element("details.notice.trouble", { id: "mistake", open: true }, summary, text),
  );
}

/** A line that comes back at once is not worth a word. @param {boolean} isOpen @param {View | null} view */
export function showLine(isOpen, view) {
  if (isOpen) {
    clearTimeout(lineTimer);
    lineTimer = 0;
    document.getElementById("lost")?.remove();
  } else if (view && !lineTimer && !gone.open) {
    const notice = element("p.notice.trouble", { id: "lost" }, view.word("page-lost"));
    const onTop = () => document.querySelector("#curtain[open]") ?? byId("notices");
    lineTimer = setTimeout(() => onTop().prepend(notice), HICCUP);
  }
}

/** @param {string} why @param {Record<string, string>} words */
export function showGone(why, words) {
  fill(
    gone,
    element("h2", { id: "gone-words" }, why),
    element("a.button.primary", { href: "/menu" }, words["page-menu"]),
  );
  if (!gone.open) gone.showModal();
}
