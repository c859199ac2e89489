// Draws the board. Only cells whose look changed are touched, which keeps 100x100 quick.

import { $, el, fill } from "./dom.js";
import { facesOf } from "./faces.js";
import { contains, indexOf, placeOf } from "./position.js";
import { state, watch } from "./store.js";

const AXIS_PX = 22;
const SIZES = { largest: 54, smallestFitted: 17, scrolled: 25, smallest: 8 };

const grid = $("grid");
let shape = "";
let elements = [];
let axes = { rows: [], cols: [] };
let drawn = [];
let marks = [];

export function drawGrid() {
  watch(["position", "findings", "showChances"], drawCells);
  watch(["position", "findings", "showChances", "problem", "cursor", "spotlight", "pointed"], drawMarks);
  watch(["waiting", "position"], ({ waiting }) => {
    for (const part of [grid, document.querySelector("aside")]) part.classList.toggle("stale", waiting);
    grid.setAttribute("aria-busy", waiting);
  });
  watch(["findings"], ({ position, findings, cursor, hinted }) => {
    if (findings && (cursor === null || hinted === position)) bringIntoView(litStep(state)?.cells[0] ?? findings.move?.cell);
  });
  watch(["zoom"], fit);
  addEventListener("resize", () => state.position && fit());
}

export const reveal = (cell) => elements[cell].scrollIntoView({ block: "nearest", inline: "nearest" });

/** Scroll a large board, but never the page, to a cell that is out of sight. */
function bringIntoView(cell) {
  if (cell === undefined) return;
  const [inner, outer] = [elements[cell], $("viewport")].map((element) => element.getBoundingClientRect());
  const distance = (start, end) => {
    const visible = inner[start] >= outer[start] + AXIS_PX && inner[end] <= outer[end];
    return visible ? 0 : inner[start] - (outer[start] + outer[end]) / 2;
  };
  $("viewport").scrollBy(distance("left", "right"), distance("top", "bottom"));
}

/** The cell that an element of the grid stands for, or null. */
export const cellAt = (target) => (target?.role === "gridcell" ? Number(target.id.slice(1)) : null);

function build({ width, height }) {
  const times = (length, make) => Array.from({ length }, (_, index) => make(index));
  const axis = (number) => el("div", { className: "axis", ariaHidden: "true" }, String(number));
  elements = times(width * height, (cell) => el("div", { id: `c${cell}`, role: "gridcell" }));
  axes = { rows: times(height, axis), cols: times(width, axis) };
  drawn = [];
  const cellsOf = (row) => elements.slice(row * width, (row + 1) * width);
  const rows = times(height, (row) => el("div", { className: "row", role: "row" }, axes.rows[row], cellsOf(row)));
  fill(grid, el("div", { className: "row columns", ariaHidden: "true" }, axis(""), axes.cols), rows);
  fit();
}

function fit() {
  const { width, height } = state.position;
  const viewport = $("viewport");
  const tallest = parseFloat(getComputedStyle(viewport).maxHeight) || viewport.offsetHeight;
  const room = Math.min((viewport.offsetWidth - AXIS_PX - 5) / width, (tallest - AXIS_PX - 5) / height);
  const fitted = room < SIZES.smallestFitted ? SIZES.scrolled : Math.min(room, SIZES.largest);
  const size = Math.max(SIZES.smallest, Math.floor(fitted * state.zoom));
  grid.style.setProperty("--size", `${size}px`);
  grid.classList.toggle("small", size < 27);
  grid.classList.toggle("roomy", size >= 28);
}

function drawCells({ position }) {
  const needed = `${position.width}x${position.height}${position.game ? " game" : ""}`;
  if (shape !== needed) build(position);
  shape = needed;
  for (const side of ["top", "bottom", "left", "right"]) {
    grid.classList.toggle(`past-${side}`, position.openEdges.includes(side));
  }
  const faceOf = facesOf(state);
  elements.forEach((element, cell) => {
    const { classes, label, text, heat } = faceOf(cell);
    if (drawn[cell] === classes + label) return;
    drawn[cell] = classes + label;
    Object.assign(element, { className: `cell ${classes}`, textContent: text, ariaLabel: label });
    if (heat) element.style.setProperty("--heat", heat);
    else element.style.removeProperty("--heat");
  });
}

/** The step whose clues are lit: the one under the pointer, or else the one that the panel leads with. */
function litStep({ position, findings, cursor, spotlight, hinted }) {
  if (spotlight || !findings) return spotlight;
  if (position.game) return hinted === position ? findings.steps.at(-1) : null;
  return position.uncertain.includes(cursor) ? null : findings.stepOf.get(cursor ?? findings.move?.cell);
}

function drawMarks({ position, problem, cursor, pointed }) {
  for (const [element, name] of marks) element.classList.remove(name);
  const step = litStep(state);
  const blamed = (problem?.cells ?? []).filter((place) => contains(position, place));
  const groups = {
    clue: step?.clues ?? [],
    conclusion: step?.cells ?? [],
    blamed: blamed.map((place) => indexOf(position, place)),
    cursor: cursor === null ? [] : [cursor],
    pointed: pointed === null ? [] : [pointed],
  };
  marks = Object.entries(groups).flatMap(([name, cells]) => cells.map((cell) => [elements[cell], name]));
  if (cursor === null) grid.removeAttribute("aria-activedescendant");
  else {
    const { row, col } = placeOf(position, cursor);
    marks.push([axes.rows[row], "current"], [axes.cols[col], "current"]);
    grid.setAttribute("aria-activedescendant", `c${cursor}`);
  }
  for (const [element, name] of marks) element.classList.add(name);
}
