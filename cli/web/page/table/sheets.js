/** Score sheets. A row that can be picked shows what it would give. */

import { element } from "../dom.js";
import { coloured, token } from "../words.js";

/** @typedef {import("./view.js").View} View */
/** @typedef {{key: string, label: string, cells: string[]}} Row */
/** @typedef {{name: string, label: string, rows: Row[]}} Sheet */

const ROWS_IN_ONE_COLUMN = 7;

/** Its totals stand with the players. @param {View} view @param {Sheet} sheet */
export function scoreSheet(view, sheet) {
  const { rows } = sheet;
  const half = Math.ceil(rows.length / 2);
  const columns =
    rows.length > ROWS_IN_ONE_COLUMN ? [rows.slice(0, half), rows.slice(half)] : [rows];
  const tables = columns.map((column) => {
    const heads = view.seats.map((seat) =>
      element("th", { scope: "col" }, token(seat), element("span.unseen", {}, seat.name)),
    );
    const head = element("tr", {}, element("th", { scope: "col" }, sheet.label), heads);
    return element(
      "table",
      {},
      head,
      column.map((row) => sheetRow(view, sheet, row)),
    );
  });
  return element("div.sheet.scores", {}, tables);
}

/** @param {View} view @param {Sheet} sheet @param {Row} row */
function sheetRow(view, sheet, row) {
  const offered = view.buttonsAt(sheet.name, row.key);
  const button = offered.length === 1 ? offered[0] : null;
  const cells = row.cells.map((cell, seat) => {
    const isOffered = button && view.parts.players[seat].isToAct;
    const name = button?.gives === "0" ? "button.would-give.nothing" : "button.would-give";
    const content = isOffered ? view.pressable(name, button, button.gives ?? "+") : cell;
    return coloured(element("td", {}, content), view.seats[seat]);
  });
  return element(
    "tr",
    { "data-for": button?.number },
    element("th", { scope: "row" }, row.label),
    cells,
  );
}
