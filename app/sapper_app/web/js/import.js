// Bringing in a position: text, a file or a screenshot, whether pasted, dropped or chosen.

import { post } from "./api.js";
import { $, button, el, fill, offers } from "./dom.js";
import { fromRows, indexOf } from "./position.js";
import { load, state, update } from "./store.js";

// These have notices of their own, which go away once the player has dealt with them.
const SHOWN_ON_THE_BOARD = ["uncertain_cells", "reading_conflict", "cut_off"];

const dialog = $("import-dialog");
let latest = null;

export function listenToImports() {
  $("import").onclick = () => showDialog();
  $("file").onchange = ({ target }) => {
    if (target.files.length) bringIn(target.files[0], $("legend").value);
    target.value = "";
  };
  $("import-form").onsubmit = (event) => {
    event.preventDefault();
    bringIn($("text").value, $("legend").value);
  };
  addEventListener("paste", (event) => receive(event, event.clipboardData));
  addEventListener("drop", (event) => receive(event, event.dataTransfer));
  for (const type of ["dragover", "dragleave", "drop"]) {
    addEventListener(type, (event) => {
      if (type === "dragover") event.preventDefault();
      document.body.classList.toggle("dropping", type === "dragover");
    });
  }
}

function receive(event, data) {
  // A spreadsheet copies its cells both as text and as a picture, and the text is the surer.
  const text = data.getData("text/plain");
  const [file] = text.trim().includes("\n") ? [] : data.files;
  if (!file && (!text.trim() || event.target.closest?.("input, textarea"))) return;
  event.preventDefault();
  bringIn(file ?? text, "");
}

async function bringIn(source, legend) {
  const ticket = (latest = {});
  const isPicture = source.type?.startsWith("image/");
  const query = legend.trim() ? `?${new URLSearchParams({ legend })}` : "";
  const { notices } = state;
  if (isPicture) update({ notices: ["Reading the screenshot…"] });
  try {
    const reading = await post(isPicture ? "recognize" : `read${query}`, new Blob([source]));
    if (ticket !== latest) return;
    const position = fromRows(reading.board, reading.mines);
    const uncertain = (reading.uncertain_cells ?? []).map((place) => indexOf(position, place));
    dialog.close();
    const warnings = reading.warnings.filter(({ code }) => !SHOWN_ON_THE_BOARD.includes(code));
    load({ ...position, uncertain, openEdges: reading.open_edges ?? [] }, warnings.map(({ text }) => text));
  } catch (problem) {
    if (ticket !== latest) return;
    update({ notices });
    if (!isPicture) $("text").value = typeof source === "string" ? source : await source.slice(0, 2 ** 18).text();
    showDialog(el("p", {}, problem.message), offers(...legendOffers(problem.message, source)));
  }
}

/** An ambiguous board's message offers legends, each as `{...} if ...`. */
function legendOffers(message, source) {
  const offered = [...message.matchAll(/(\{[^{}]*\}) if (.+?)(?=; \{|\.$)/g)];
  return offered.map(([, legend, meaning]) => button(meaning[0].toUpperCase() + meaning.slice(1), () => bringIn(source, legend)));
}

function showDialog(...fault) {
  fill($("import-fault"), fault);
  if (!dialog.open) dialog.showModal();
}
