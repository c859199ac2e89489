// Bringing in a position: text, a file or a screenshot, whether pasted, dropped or chosen.

import { post } from "./api.js";
import { $, button, el, fill, offers } from "./dom.js";
import { fromRows, indexOf } from "./position.js";
import { openReview } from "./review.js";
import { load, state } from "./store.js";
import { run, stop } from "./tasks.js";
import { forPlayers } from "./wording.js";

// These have notices of their own, which go away once the player has dealt with them.
const SHOWN_ON_THE_BOARD = ["uncertain_cells", "reading_conflict", "cut_off", "counter_unused"];
const REPLAY_NAME = /\.(avf|rmv|evf|rawvf|mvf)$/i;

const dialog = $("import-dialog");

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
  dialog.onclose = () => {
    $("legend").value = ""; // it was for one file's symbols
  };
  dialog.oncancel = () => stop("import");
  dialog.querySelector("[data-close]").addEventListener("click", dialog.oncancel);
  $("import-form").oninput = () => fill($("import-fault"));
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
  const fields = text.trim().includes("\n") ? "dialog :is(input, textarea)" : "input, textarea";
  if (!file && (!text.trim() || event.target.closest?.(fields))) return;
  event.preventDefault();
  bringIn(file ?? text, "");
}

function bringIn(source, legend) {
  const isPicture = source.type?.startsWith("image/");
  const isReplay = REPLAY_NAME.test(source.name ?? "");
  fill($("import-fault"));
  run({
    name: "import",
    label: isPicture ? "Reading the screenshot…" : isReplay ? "Reviewing the game…" : "Reading the board…",
    work: (signal) => (isPicture ? readPicture : isReplay ? readReplay : readText)(new Blob([source]), signal, legend),
    done(show) {
      for (const open of document.querySelectorAll("dialog[open]")) open.close();
      show();
    },
    async failed(problem) {
      if (problem.code === "cancelled") return;
      const text = isPicture || isReplay ? "" : typeof source === "string" ? source : await source.slice(0, 2 ** 18).text();
      if (text && !text.includes("\0")) $("text").value = text;
      const again = ["unreachable", "busy"].includes(problem.code) && button("Try again", () => bringIn(source, legend));
      const readings = legendOffers(problem.message, source);
      const message = readings.length ? `${problem.message.replace(/[^.]*\{.*/, "")} Which is it?` : problem.message;
      showDialog(el("p", {}, message), offers(again, ...readings));
    },
  });
}

// Each reader resolves to a function that shows what it read.

async function readPicture(file, signal) {
  const reading = await post("recognize", file, signal);
  // The mines that a lost game shows were hidden from its player.
  if (reading.warnings.some(({ code }) => code === "game_over")) reading.board = reading.board.map((row) => row.replaceAll("*", "."));
  const picture = await createImageBitmap(file).then((bitmap) => ({ bitmap, grid: reading.grid }), () => null);
  return () => showReading(reading, { picture, unsureEdges: reading.open_edges, source: reading.mines === null ? null : "picture" });
}

async function readReplay(file, signal) {
  const report = await post("review/file", file, signal);
  return () => openReview(report);
}

async function readText(file, signal, legend) {
  const query = legend.trim() ? `?${new URLSearchParams({ legend })}` : "";
  try {
    const reading = await post(`read${query}`, file, signal);
    const { density, topology, flags, method, samples } = reading;
    const chances = method && method !== "auto" && { method: method === "sample" ? String(samples) : method };
    return () => showReading(reading, { density, topology, trust: flags === "trust", ...chances });
  } catch (problem) {
    if (problem.message.startsWith("This is a replay")) return readReplay(file, signal);
    throw problem;
  }
}

function showReading(reading, fields) {
  const position = { ...fromRows(reading.board, reading.mines), method: state.position.method };
  const uncertain = reading.uncertain_cells.map((place) => indexOf(position, place));
  const warnings = reading.warnings.filter(({ code }) => !SHOWN_ON_THE_BOARD.includes(code));
  load({ ...position, uncertain, openEdges: reading.open_edges, ...fields }, warnings.map(({ text }) => forPlayers(text)), { arrival: {} });
}

/** An ambiguous board's message offers legends, each as `{...} if ...`. */
function legendOffers(message, source) {
  const offered = [...message.matchAll(/(\{[^{}]*\}) if (.+?)(?=; \{|\.$)/g)];
  return offered.map(([, legend, meaning]) => button(meaning[0].toUpperCase() + meaning.slice(1), () => bringIn(source, legend)));
}

function showDialog(...fault) {
  fill($("import-fault"), fault);
  if (!dialog.open) dialog.showModal();
  $("import-fault").scrollIntoView({ block: "nearest" });
}
