// What a cell shows: its CSS classes, its text, its heat, and the words for a screen reader.

import { percent } from "./findings.js";
import { outcome } from "./game.js";

const face = (classes, label, text = "", heat = 0) => ({ classes, label, text, heat });

export function symbolFace(symbol) {
  if (symbol === ".") return face("covered", "hidden");
  if (symbol === "F") return face("covered flag", "flag");
  if (symbol === "*") return face("mine", "known mine");
  if (symbol === "S") return face("open", "open, number unknown", "·");
  return face(`open n${symbol}`, symbol, symbol === "0" ? "" : symbol);
}

/** A function from each cell to its face. */
export function facesOf({ position, findings, showChances }) {
  const result = position.game && outcome(position);
  if (result) return (cell) => endFace(position, result, cell);
  const uncertain = new Set(position.uncertain);
  const hintOnly = position.game && !showChances;
  return (cell) => {
    const symbol = position.cells[cell];
    if (uncertain.has(cell)) return uncertainFace(symbol);
    const known = findings && ".F".includes(symbol) && findings.position.cells[cell] === symbol;
    if (!known) return symbolFace(symbol);
    const advised = cell === findings.move?.cell && (!hintOnly || !findings.steps.length || findings.stepOf.has(cell));
    if (hintOnly && !advised && !findings.stepOf.has(cell)) return symbolFace(symbol);
    const found = foundFace(findings, cell, symbol === "F");
    return advised ? { ...found, classes: `${found.classes} advised`, label: `${found.label}, advised` } : found;
  };
}

function uncertainFace(symbol) {
  const read = symbolFace(symbol);
  const text = { 0: "0", ".": "?" }[symbol] ?? read.text;
  return face(`${read.classes} uncertain`, `${read.label}, uncertain`, text);
}

function foundFace(findings, cell, flagged) {
  const chance = findings.chances[cell];
  if (findings.safe.has(cell)) return flagged ? face("safe wrong", "wrong flag") : face("safe", "safe");
  if (findings.mines.has(cell)) return flagged ? face("mine flag", "flag, proven") : face("mine", "mine");
  if (flagged && findings.position.trust) return face("mine flag", "flag, trusted");
  if (chance == null) return symbolFace(flagged ? "F" : ".");
  const text = (findings.estimated ? "~" : "") + percent(chance);
  const place = flagged ? "flag" : findings.frontier.has(cell) ? "" : "interior";
  const classes = `${findings.estimated ? "estimate" : "exact"} ${place}`;
  return face(classes, `${flagged ? "flag, " : ""}${text}% mine`, text.replace(/~(?=[<>])/, ""), Math.round(100 * chance));
}

function endFace({ cells, game }, result, cell) {
  const mined = game.layout[cell] === "*";
  if (cell === game.hit) return face("mine", "the mine that you hit");
  if (cells[cell] === "F" && !mined) return face("safe wrong", "wrong flag");
  if (cells[cell] === "." && mined) return result === "won" ? symbolFace("F") : face("covered unopened-mine", "mine");
  return symbolFace(cells[cell]);
}
