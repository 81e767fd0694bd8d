/** What has happened, for the eye and for a screen reader. */

import { byId, element } from "../dom.js";
import { plain } from "../words.js";
import { fill } from "./fill.js";

/** @typedef {import("./view.js").View} View */

const log = byId("log");
const toEnd = () => log.scrollTo(0, log.scrollHeight);
new ResizeObserver(() => {
  // What is left over above the whole lines would be a row of halved letters.
  const line = parseFloat(getComputedStyle(log).lineHeight);
  log.style.setProperty("--left-over", `${(log.clientHeight + 1) % line}px`);
  toEnd();
}).observe(log);

/** @param {View} view */
export function drawLog(view) {
  /** @type {{turns: import("../dom.js").Run[][], missed: number}} */
  const { turns, missed } = view.parts.log;
  const before = log.textContent;
  const fresh = turns.length - Math.max(missed, 1);
  log.setAttribute("aria-label", view.word("page-log"));
  fill(
    log,
    element("p.about", {}, view.parts.game.about),
    turns.map((runs, number) => element(number < fresh ? "p" : "p.fresh", {}, view.say(runs))),
  );
  if (log.textContent !== before) toEnd();
}

/** @param {View} view @param {import("../link.js").Frame} frame */
export function announce(view, { news, changed }) {
  const lead = view.isAsked && document.getElementById("lead")?.textContent;
  if (!news.told && !changed.has("question") && !changed.has("request")) return;
  byId("told").textContent = [plain(news.told ?? []), lead].filter(Boolean).join(" ");
}
