// The modes, the board's size and total, undo, zoom and the options.

import { $, el, fill, press } from "./dom.js";
import { example } from "./example.js";
import { startGame } from "./play.js";
import { PRESETS, blank, cropped, flagCount, resized } from "./position.js";
import { canTravel, commit, edit, lastPosition, load, modeOf, state, travel, update, watch } from "./store.js";

const ZOOM_STEP = 1.25;
const edgeBoxes = [...$("edges").querySelectorAll("input")];

export function listenToControls() {
  $("mode-analyze").onclick = () => state.position.game && load(lastPosition("analyze") ?? example);
  $("mode-play").onclick = () => {
    if (lastPosition("play")) load(lastPosition("play"));
    else startGame(PRESETS[1]);
  };
  $("fresh").onclick = () => begin(state.position);
  $("undo").onclick = () => travel(-1);
  $("redo").onclick = () => travel(1);
  $("zoom-in").onclick = () => update({ zoom: Math.min(3, state.zoom * ZOOM_STEP) });
  $("zoom-out").onclick = () => update({ zoom: Math.max(0.3, state.zoom / ZOOM_STEP) });
  for (const button of document.querySelectorAll("[data-close]")) {
    button.onclick = () => button.closest("dialog").close();
  }
  listenToSize();
  listenToOptions();
  watch(["position", "method"], reflect);
}

const begin = (size) => (state.position.game ? startGame(size) : load(blank(size)));

function listenToSize() {
  const form = $("size-form");
  const fields = form.elements;
  const option = (value, text) => el("option", { value }, text);
  const presets = PRESETS.map(({ name, width, height, mines }) => option(name, `${name} ${width}×${height} / ${mines}`));
  fill($("preset"), el("option", { value: "", hidden: true }), presets, option("Custom", "Custom…"));
  $("preset").onchange = ({ target }) => {
    const preset = PRESETS.find(({ name }) => name === target.value);
    if (preset) return begin(preset);
    reflect(state);
    for (const name of ["width", "height", "mines"]) fields[name].value = state.position[name];
    fields.mines.required = Boolean(state.position.game);
    form.oninput();
    $("size-dialog").showModal();
  };
  form.oninput = () => (fields.mines.max = fields.width.value * fields.height.value - fields.mines.required);
  form.onsubmit = (event) => {
    event.preventDefault();
    $("size-dialog").close();
    const size = { width: numberIn(fields.width), height: numberIn(fields.height), mines: numberIn(fields.mines) };
    if (fields.keep.checked && !state.position.game) load(resized(state.position, size));
    else begin(size);
  };
}

const numberIn = (input) => (input.value === "" ? null : input.valueAsNumber);

function listenToOptions() {
  const onNumber = (id, fieldsFor) => {
    $(id).oninput = () => $(id).validity.valid && edit(fieldsFor(numberIn($(id))));
    $(id).onblur = () => reflect(state);
  };
  const total = (mines) => (mines === null ? { mines } : { mines, density: null });
  onNumber("mines", total);
  onNumber("left", (left) => total(left === null ? null : Math.max(0, left + flagCount(state.position))));
  onNumber("density", (share) => (share === null ? { density: null } : { density: share / 100, mines: null }));
  $("method").onchange = ({ target }) => update({ method: target.value });
  $("trust").onchange = ({ target }) => edit({ trust: target.checked });
  $("edges").onchange = () => {
    commit(cropped(state.position, edgeBoxes.filter((box) => box.checked).map((box) => box.value)));
  };
}

function reflect({ position, method }) {
  const { width, height, mines, density } = position;
  const preset = PRESETS.find((size) => size.width === width && size.height === height && size.mines === mines);
  $("preset").firstChild.text = `${width}×${height}`;
  $("preset").value = preset?.name ?? "";
  const mode = (document.body.dataset.mode = modeOf(position));
  for (const name of ["analyze", "play"]) press($(`mode-${name}`), name === mode);
  const numbers = {
    mines,
    left: mines === null ? null : mines - flagCount(position),
    density: density && Number((100 * density).toFixed(4)),
  };
  for (const [id, value] of Object.entries(numbers)) {
    if ($(id) !== document.activeElement) $(id).value = value;
  }
  $("mines").disabled = position.openEdges.length > 0;
  // A counter gives the total only with a sure number of flags, and says nothing of known mines.
  $("left").disabled = $("mines").disabled || position.cells.includes("*") || position.uncertain.length > 0;
  $("method").value = method;
  $("trust").checked = position.trust;
  for (const box of edgeBoxes) box.checked = position.openEdges.includes(box.value);
  $("undo").disabled = !canTravel(-1);
  $("redo").disabled = !canTravel(1);
}
