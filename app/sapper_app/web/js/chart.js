// @ts-check
// The chance of a win over the moves of a reviewed game. A slider lies over the chart, to pick a move with.

import { $, fill } from "./dom.js";
import { goToMove, stopsOf } from "./review.js";
import { state, watch } from "./store.js";

/** @import { Report } from "./types.js" */

const slider = /** @type {HTMLInputElement} */ ($("move"));

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 */
function shape(tag, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return element;
}

/** @param {Report} report */
function shapes(report) {
  const stops = stopsOf(report);
  const ending = { won: 1, lost: 0 }[report.result] ?? null;
  const points = stops.flatMap((at, index) => {
    const move = report.moves[at];
    const chance = move ? move.win_chance : ending;
    const x = `${(100 * index) / Math.max(1, stops.length - 1)}%`;
    return chance === null && !move?.mistake ? [] : [{ x, y: `${100 - 100 * (chance ?? 0.5)}%`, move, charted: chance !== null }];
  });
  const line = points.filter(({ charted }) => charted);
  const guesses = points.filter(({ move }) => move && move.safety < 1);
  return [
    ...line.slice(1).map(({ x, y }, index) => shape("line", { x1: line[index].x, y1: line[index].y, x2: x, y2: y })),
    ...guesses.map(({ x, y, move }) => shape("circle", { cx: x, cy: y, r: move.mistake ? 5 : 3.5, class: move.mistake ? "mistake" : "guess" })),
  ];
}

export function drawChart() {
  /** @type {Report | null} */
  let drawn = null;
  slider.oninput = () => drawn && goToMove(stopsOf(drawn)[slider.valueAsNumber]);
  watch(["position"], () => {
    const { review } = state.position;
    if (!review?.report) return;
    const { report, at } = review;
    if (report !== drawn) fill($("curve"), shapes(report));
    drawn = report;
    const stops = stopsOf(report);
    slider.max = String(stops.length - 1);
    slider.value = String(stops.indexOf(at));
    slider.ariaValueText = at < report.moves.length ? `Move ${at + 1}` : "The end";
  });
}
