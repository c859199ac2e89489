// The mouse, touch and keys on the board, and the keypad under it.

import { $, el, fill, press } from "./dom.js";
import { symbolFace } from "./faces.js";
import { cellAt, reveal } from "./grid.js";
import { askForHint, flagCell, openCell } from "./play.js";
import { contains, indexOf, placeOf, withSymbol } from "./position.js";
import { commit, state, travel, update, watch } from "./store.js";

const MOVES = { arrowup: [-1, 0], arrowdown: [1, 0], arrowleft: [0, -1], arrowright: [0, 1] };
const SYMBOL_KEYS = { f: "F", m: "F", "*": "*", s: "S", ".": ".", delete: ".", backspace: "." };
const grid = $("grid");

export function listenToInput() {
  listenToPointer();
  buildKeypad();
  addEventListener("keydown", (event) => {
    if (event.altKey || event.target.closest("input, textarea, select, dialog")) return;
    const key = event.key.toLowerCase();
    const handled = event.ctrlKey || event.metaKey ? shortcut(key, event.shiftKey) : boardKey(key, event.target);
    if (handled) event.preventDefault();
  });
  grid.onfocus = () => {
    if (state.cursor === null && grid.matches(":focus-visible")) select(state.findings?.move?.cell ?? 0);
  };
}

export function select(cell) {
  update({ cursor: cell, spotlight: null, pointed: null });
  reveal(cell);
}

/** Select a cell, ready for it to be typed over. */
export function goTo(cell) {
  select(cell);
  grid.focus({ preventScroll: true });
}

function set(cell, symbol, amend = false) {
  commit(withSymbol(state.position, [cell], symbol), { cursor: cell, amend });
}

function toggleFlag(cell) {
  if (state.position.game) flagCell(cell);
  else set(cell, state.position.cells[cell] === "F" && !state.position.uncertain.includes(cell) ? "." : "F");
}

function listenToPointer() {
  let beforeStroke = null;
  const on = (type, act) =>
    grid.addEventListener(type, (event) => cellAt(event.target) !== null && act(cellAt(event.target), event));
  const painting = () => state.brush !== null && !state.position.game;
  const stroke = (cell) => set(cell, state.brush, state.position !== beforeStroke);

  // A finger's drag scrolls the board, so only a mouse paints as it moves.
  on("pointerdown", (cell, { pointerType, button }) => {
    if (pointerType !== "mouse" || button !== 0 || !painting()) return;
    beforeStroke = state.position;
    stroke(cell);
  });
  on("pointerover", (cell) => beforeStroke && stroke(cell));
  for (const type of ["pointerup", "pointercancel"]) addEventListener(type, () => (beforeStroke = null));
  on("click", (cell) => {
    update({ cursor: cell, spotlight: null });
    if (painting()) set(cell, state.brush);
    else if (state.position.game) (state.flagging && ".F".includes(state.position.cells[cell]) ? flagCell : openCell)(cell);
  });
  on("contextmenu", (cell, event) => {
    event.preventDefault();
    toggleFlag(cell);
  });
}

function shortcut(key, shift) {
  if (key !== "z" && key !== "y") return false;
  travel(key === "y" || shift ? 1 : -1);
  return true;
}

/** Enter, space and the arrows keep their usual work on other controls; symbols work from anywhere. */
function boardKey(key, target) {
  const { position, cursor } = state;
  const onGrid = target === grid;
  const activates = onGrid && (key === "enter" || key === " ");
  const symbol = /^[0-8]$/.test(key) ? key : SYMBOL_KEYS[key];
  if (MOVES[key] && (onGrid || (target === document.body && cursor !== null))) move(...MOVES[key]);
  else if (key === "h" && position.game) askForHint();
  else if (cursor === null) return false;
  else if (key === "escape") update({ cursor: null });
  else if (symbol === "F") toggleFlag(cursor);
  else if (activates && position.game) openCell(cursor);
  else if (activates && position.uncertain.includes(cursor)) confirmReading(cursor);
  else if (activates && state.brush !== null) set(cursor, state.brush);
  else if (symbol && !position.game) set(cursor, symbol);
  else return false;
  return true;
}

function confirmReading(cell) {
  set(cell, state.position.cells[cell]);
  goToNextDoubt();
}

export function goToNextDoubt() {
  const { uncertain } = state.position;
  if (uncertain.length) goTo(uncertain.find((cell) => cell > (state.cursor ?? -1)) ?? uncertain[0]);
}

function move(down, across) {
  if (state.cursor === null) return select(0);
  const { row, col } = placeOf(state.position, state.cursor);
  const next = { row: row + down, col: col + across };
  if (contains(state.position, next)) select(indexOf(state.position, next));
}

function buildKeypad() {
  const keys = [..."012345678.F*"].map((symbol) => {
    const { classes, label, text } = symbolFace(symbol);
    const picture = el("span", { className: `cell ${symbol === "*" ? "unopened-mine" : classes}` }, { 0: "0", ".": "hide" }[symbol] ?? text);
    return el("button", { value: symbol, title: label, ariaLabel: label, onclick: (event) => keyed(symbol, event) }, picture);
  });
  fill($("keypad"), keys);
  $("paint").onclick = () => update({ brush: state.brush === null ? "0" : null });
  watch(["brush"], ({ brush }) => {
    press($("paint"), brush !== null);
    for (const key of keys) press(key, key.value === brush);
  });
}

/** A key sets the selected cell. With none selected, or while painting, it picks the brush. */
function keyed(symbol, event) {
  if (state.brush !== null || state.cursor === null) return update({ brush: symbol });
  set(state.cursor, symbol);
  if (event.detail) grid.focus({ preventScroll: true }); // after a click, the arrows should still move
}
