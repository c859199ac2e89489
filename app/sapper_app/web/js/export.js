// Sharing a position: as a link, as text, as a .mine file or as a picture.

import { analysisRequest } from "./analysis.js";
import { post } from "./api.js";
import { $, el } from "./dom.js";
import { toLink } from "./link.js";
import { certain, rowsOf } from "./position.js";
import { state } from "./store.js";

const asText = (position) => `${rowsOf(certain(position)).join("\n")}\n`;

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
    if (dataset.save) save(state.position, dataset.save).catch((problem) => report(problem.message));
  };
}

async function copy(field) {
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    report("Copied.");
  } catch {
    report("It is selected: copy it with Ctrl+C."); // only HTTPS and localhost may write to the clipboard
  }
}

async function save(position, format) {
  const write = { txt: asText, mine: asMine }[format];
  const file = write ? new Blob([write(position)]) : await heatMap(position, format);
  const link = el("a", { href: URL.createObjectURL(file), download: `position.${format}` });
  link.click();
  report(`Saved ${link.download}.`);
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

function asMine(position) {
  const { width, height, mines, cells } = position;
  if (mines === null) throw new Error("A .mine file holds the number of mines: enter it first.");
  if (cells.includes("S")) throw new Error("A .mine file has no symbol for an open cell without a number.");
  return `${width}x${height}x${mines}\n${asText(position).replaceAll(".", "H").replaceAll("*", "I")}`;
}

function heatMap(position, format) {
  if (position.uncertain.length) throw new Error("Check the marked cells first: a picture cannot show doubt.");
  return post(`heatmap?format=${format}`, analysisRequest(position));
}
