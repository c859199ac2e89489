// The panel that says what to do next.

import { refresh } from "./analysis.js";
import { $, button, counted, el, fill, offers } from "./dom.js";
import { percent } from "./findings.js";
import { outcome } from "./game.js";
import { goTo } from "./input.js";
import { startGame } from "./play.js";
import { cropped, flagCount, indexOf, nameOf } from "./position.js";
import { commit, edit, state, travel, update, watch } from "./store.js";
import { paragraph, withPlaces } from "./steps.js";

const panel = (tone, title, ...body) => ({ tone, title, body: body.flat() });

export function drawVerdict() {
  watch(["position", "findings", "problem"], () => {
    const { tone, title, body } = verdict(state);
    fill($("verdict"), el("h2", {}, withPlaces(title)), body).className = `card ${tone}`;
  });
}

function verdict({ position, findings, problem }) {
  if (problem) return refusal(position, problem);
  if (position.game) return gameVerdict(position, findings);
  return findings ? advice(findings) : panel("", "Analyzing…");
}

function advice(findings) {
  const { position, answer, move, safe, mines } = findings;
  const facts = paragraph(basis(answer), "detail");
  if (safe.size) {
    const proven = `Proven: ${counted(safe.size, "safe cell")} and ${counted(mines.size, "mine")}.`;
    return panel("good", `Open ${nameOf(position, move.cell)}: it is safe`, paragraph(proven), facts);
  }
  if (move) return guess(findings, facts);
  if (position.uncertain.length) return panel("", "Check the marked cells first");
  if (answer.status === "won") return panel("good", "Solved", paragraph("No safe cell is left to open."));
  if (answer.status === "needs_total") return panel("", "The numbers alone prove no cell safe", facts);
  return panel("", "No move was found in time", facts);
}

function guess({ position, answer, move, estimated }, facts) {
  const name = nameOf(position, move.cell);
  if (move.safety === 1) return panel("good", `Open ${name}`, paragraph(move.reason), facts);
  const title = `Guess ${name}: ${estimated ? "about " : ""}${percent(move.safety, 1)}% safe`;
  const lead = answer.status === "guess" ? "" : "A safe cell may yet exist. ";
  return panel("risky", title, paragraph(lead + move.reason), facts);
}

function basis({ method, layouts_log10: log10, mine_range: range }) {
  if (method === "sample") return "Chances are estimates from sampling. Proven cells are still certain.";
  if (!method) return range ? `The numbers allow ${range.min} to ${range.max} mines.` : "No chances are shown.";
  if (log10 === null) return "Chances are exact.";
  const layouts = log10 < 9 ? counted(Math.round(10 ** log10), "layout") : `about 10${raised(Math.round(log10))} layouts`;
  return `Chances are exact, from ${layouts}.`;
}

const raised = (number) => String(number).replace(/\d/g, (digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[digit]);

function refusal(position, problem) {
  const detail = paragraph(problem.message);
  if (problem.code === "inconsistent_board") {
    const sides = borderSides(position, problem.cells);
    const crop = () => commit(cropped(position, [...position.openEdges, ...sides]));
    const show = () => goTo(indexOf(position, problem.cells[0]));
    const fixes = offers(
      problem.cells.length > 0 && button("Show me", show),
      sides.length > 0 && button(`The board goes on past the ${sides.join(" and ")}`, crop),
      problem.mineRange && button("Drop the total", () => edit({ mines: null })),
    );
    return panel("bad", "This position is impossible", detail, fixes);
  }
  const estimate = problem.code === "too_hard" && state.method === "exact";
  const retry = estimate ? button("Estimate instead", () => update({ method: "auto" })) : button("Try again", refresh);
  return panel("bad", "No answer", detail, offers(retry));
}

function borderSides({ width, height, openEdges }, places) {
  const edges = { top: ["row", 0], bottom: ["row", height - 1], left: ["col", 0], right: ["col", width - 1] };
  const touched = ([, [axis, at]]) => places.some((place) => place[axis] === at);
  const sides = Object.entries(edges).filter(touched).map(([side]) => side);
  return sides.filter((side) => !openEdges.includes(side));
}

function gameVerdict(position, findings) {
  const again = button("Play again", () => startGame());
  const result = outcome(position);
  if (result === "won") return panel("good", "You won", paragraph("Every safe cell is open."), offers(again));
  if (result === "lost") {
    const mine = paragraph(`${nameOf(position, position.game.hit)} was a mine.`);
    return panel("bad", "You lost", mine, offers(again, button("Take it back", () => travel(-1))));
  }
  if (findings?.move && !findings.safe.size && !findings.steps.length) return guess(findings);
  const promise = position.game.noGuess ? "Logic alone wins this board." : "This board may need a guess.";
  if (!position.game.layout) return panel("", "Open any cell to start", paragraph(`The first is safe. ${promise}`));
  return panel("", `${counted(position.mines - flagCount(position), "mine")} left`, paragraph(promise));
}
