// Sharing a position: as a link, whole as JSON, as text, as a .mine file or as a picture.

import { analysisRequest } from "./analysis.js";
import { post } from "./api.js";
import { $, el } from "./dom.js";
import { toLink } from "./link.js";
import { certain, requestFor, rowsOf } from "./position.js";
import { state } from "./store.js";
import { run, stop } from "./tasks.js";
import { totalOf } from "./total.js";

const asText = (position) => `${rowsOf(certain(position)).join("\n")}\n`;

const asJson = (position) => `${JSON.stringify(requestFor(position), (_, value) => value ?? undefined, 2)}\n`;

/** What a format cannot hold of the position, as a sentence. */
function losses(position, format) {
  const lost = [
    format === "txt" && totalOf(position) !== null && "the total",
    position.openEdges.length > 0 && "that this is a crop",
    position.uncertain.length > 0 && "the cells in doubt, which are written as hidden",
    position.topology !== "square" && "the board's shape",
  ].filter(Boolean);
  const lossy = lost.length > 0 && ["txt", "mine"].includes(format);
  return lossy ? ` It leaves out ${new Intl.ListFormat("en").format(lost)}. JSON keeps everything.` : "";
}

const report = (text) => ($("export-status").textContent = text);

export function listenToExports() {
  $("export").onclick = () => {
    $("link").value = toLink(state.position);
    $("plain").value = asText(state.position);
    report("");
    $("export-dialog").showModal();
  };
  $("export-dialog").onclick = ({ target: { dataset } }) => {
    if (dataset.copy) copy($(dataset.copy));
    if (!dataset.save) return;
    report("");
    const work = (signal) => save(state.position, dataset.save, signal);
    run({ name: "export", label: "Drawing the picture…", work, done: report, failed: (problem) => report(problem.message) });
  };
  $("export-dialog").onclose = () => stop("export");
}

async function copy(field) {
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    report(`Copied.${field.id === "plain" ? losses(state.position, "txt") : ""}`);
  } catch {
    report("It is selected: copy it with Ctrl+C."); // only HTTPS and localhost may write to the clipboard
  }
}

async function save(position, format, signal) {
  const write = { json: asJson, txt: asText, mine: asMine }[format];
  const file = write ? new Blob([write(position)]) : await heatMap(position, format, signal);
  const link = el("a", { href: URL.createObjectURL(file), download: `position.${format}` });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  return `Saved ${link.download}.${losses(position, format)}`;
}

function asMine(position) {
  const { width, height, cells } = position;
  const mines = totalOf(position);
  if (mines === null) throw new Error("A .mine file holds the number of mines: enter it first.");
  if (cells.includes("S")) throw new Error("A .mine file has no symbol for an open cell without a number.");
  return `${width}x${height}x${mines}\n${asText(position).replaceAll(".", "H").replaceAll("*", "I")}`;
}

function heatMap(position, format, signal) {
  if (position.uncertain.length) throw new Error("Check the marked cells first: a picture cannot show doubt.");
  return post(`heatmap?format=${format}`, analysisRequest(position), signal);
}
