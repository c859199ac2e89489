// What the player should know about a position besides the move, each with its quickest remedy.

import { $, button, counted, el, fill, offers } from "./dom.js";
import { goToNextDoubt } from "./input.js";
import { nameOf, usualTotal } from "./position.js";
import { paragraph } from "./steps.js";
import { edit, watch } from "./store.js";

const LONGEST_LIST = 12;

const notice = (text, ...buttons) => el("div", { className: "notice" }, paragraph(text), offers(...buttons));

export function drawNotices() {
  watch(["position", "findings", "notices"], ({ position, findings, notices }) => {
    const warnings = (findings?.answer.warnings ?? []).filter(({ code }) => code !== "no_total");
    fill(
      $("notices"),
      position.uncertain.length > 0 && doubts(position),
      position.openEdges.length > 0 && crop(position),
      position.mines === null && position.density === null && noTotal(position),
      !position.game && findings?.wrongFlags.length > 0 && wrongFlags(findings),
      [...notices, ...warnings.map(({ text }) => text)].map((text) => notice(text)),
    );
  });
}

function doubts({ uncertain }) {
  return notice(
    `The screenshot left ${counted(uncertain.length, "cell")} in doubt. Marked cells count as hidden until you check them.`,
    button("Check the next", goToNextDoubt),
    button("All are right", () => edit({ uncertain: [] })),
  );
}

function crop({ openEdges, density }) {
  const assumed = density ? ` Chances assume that ${Number((100 * density).toFixed(1))}% of cells are mines.` : "";
  return notice(
    `This is taken as part of a board that goes on unseen: ${openEdges.join(", ")}.${assumed}`,
    button("It is the whole board", () => edit({ openEdges: [], density: null })),
  );
}

function noTotal(position) {
  const assume = button("Assume 20% are mines", () => edit({ density: 0.2 }));
  if (position.openEdges.length) return notice("Chances on part of a board need a share of mines.", assume);
  const mines = usualTotal(position);
  const offer = mines ? button(`Use the usual ${mines} mines`, () => edit({ mines })) : assume;
  return notice("Chances need the number of mines. Enter it above the board, or:", offer);
}

function wrongFlags({ position, wrongFlags: cells }) {
  const names = cells.slice(0, LONGEST_LIST).map((cell) => nameOf(position, cell));
  return notice(`${counted(cells.length, "wrong flag")}: ${names.join(" ")}${cells.length > names.length ? " …" : ""}`);
}
