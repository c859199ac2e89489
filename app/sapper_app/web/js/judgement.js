// @ts-check
// A review in words: how the game ended, and how good one move was.

import { counted, el } from "./dom.js";
import { share } from "./guesses.js";
import { indexOf, nameOf } from "./position.js";
import { paragraph } from "./steps.js";

/** @import { Position, Report } from "./types.js" */

/** @type {Record<string, string>} */
const NAMES = {
  first_click: "the first click",
  safe: "safe",
  forced_guess: "a forced guess",
  needless_guess: "a needless guess",
  poor_guess: "a poor guess",
  blunder: "a blunder",
  bad_luck: "bad luck",
};

/** @param {Report} report */
export const lossName = ({ loss }) => (loss ? `: ${NAMES[loss] ?? loss}` : "");

/**
 * The game's figures. The page records no wasted clicks, so only a replay file has clicks to count.
 * @param {Report} report
 */
export function figures({ seconds, bbbv, bbbv_per_second: speed, clicks, ioe, luck, program }) {
  const pairs = [
    ["Time", seconds !== null && `${seconds.toFixed(2)} s`],
    ["3BV", String(bbbv)],
    ["3BV/s", speed?.toFixed(2)],
    ["Clicks", program && String(clicks)],
    ["Efficiency", program && ioe !== null && `${Math.round(100 * ioe)}%`],
    ["Odds survived", luck !== null && luck < 1 && share(luck, true)],
  ];
  const items = pairs.filter(([, value]) => value).map(([name, value]) => el("div", {}, el("dt", {}, name), el("dd", {}, value)));
  return el("dl", { className: "figures" }, items);
}

/** @param {Report} report */
export function overview(report) {
  const mistakes = report.moves.filter(({ mistake }) => mistake).length;
  const title = `${report.player ? `${report.player}’s` : "The"} game: ${report.result}, ${counted(mistakes, "mistake")}`;
  return [el("h2", {}, title), paragraph(report.summary), figures(report)];
}

/**
 * The verdict on the move at which a review stands.
 * @param {Position} position
 * @param {Report} report
 * @param {number} at
 */
export function judgement(position, report, at) {
  const move = report.moves[at];
  if (!move) {
    const tone = { won: "good", lost: "bad" }[report.result] ?? "";
    return { tone, title: `The end: ${report.result}${lossName(report).replace(":", " by")}`, body: [paragraph(report.summary)] };
  }
  const { verdict, safety, best_move: best, cost, exact, mistake } = move;
  const name = nameOf(position, indexOf(position, move));
  const lost = report.result === "lost" && at === report.moves.length - 1;
  const risk = safety === 1 ? "" : safety === 0 ? ", sure to hit a mine" : `, ${share(safety, true)} safe`;
  const sentences = [`${move.action === "chord" ? "Chorded on" : "Opened"} ${name}${risk}${lost && safety > 0 ? ", and hit a mine" : ""}.`];
  if (safety < 1 && cost !== null) sentences.push(cost ? `That gave up a ${share(cost, exact)} chance of a win.` : "No move was better.");
  const differs = best && safety < 1 && indexOf(position, best) !== indexOf(position, move);
  if (differs && cost !== 0) {
    const better = `${nameOf(position, indexOf(position, best))}, ${best.safety === 1 ? "proven" : share(best.safety, true)} safe`;
    sentences.push(`${mistake ? "Better was" : "Sapper prefers"} ${better}.`);
  }
  const kind = verdict === "forced_guess" && mistake ? "poor_guess" : String(verdict);
  return { tone: mistake ? "bad" : safety < 1 ? "risky" : "good", title: `Move ${at + 1}: ${NAMES[kind] ?? kind}`, body: [paragraph(sentences.join(" "))] };
}
