// @ts-check
// The imported screenshot: whole beside the board, under the board's cells, and one cell at a time.

import { $, el, fill, press } from "./dom.js";
import { placeOf } from "./position.js";
import { state, update, watch } from "./store.js";

/** @import { Picture } from "./types.js" */

const LONGEST_SIDE_PX = 2048;

/**
 * A canvas that shows this box of the screenshot.
 * @param {Picture} picture
 * @param {[left: number, top: number, width: number, height: number]} box
 * @param {string} label
 * @returns {HTMLCanvasElement}
 */
function cutOut({ bitmap }, box, label) {
  const [, , width, height] = box;
  const scale = Math.min(1, LONGEST_SIDE_PX / Math.max(width, height));
  const canvas = el("canvas", { width: Math.round(scale * width), height: Math.round(scale * height), role: "img", ariaLabel: label });
  canvas.getContext("2d").drawImage(bitmap, ...box, 0, 0, canvas.width, canvas.height);
  return canvas;
}

/**
 * One cell's own pixels, or null if the position has no screenshot.
 * @param {number} cell
 */
export function pixelsOf(cell) {
  const { picture } = state.position;
  if (!picture) return null;
  const { x, y, cell_width: width, cell_height: height } = picture.grid;
  const { row, col } = placeOf(state.position, cell);
  return cutOut(picture, [x + col * width, y + row * height, width, height], "The cell in your screenshot");
}

/** @param {Picture} picture */
function draw(picture) {
  const { bitmap, grid } = picture;
  const [width, height] = [grid.cols * grid.cell_width, grid.rows * grid.cell_height];
  fill($("underlay"), cutOut(picture, [grid.x, grid.y, width, height], "The board in your screenshot"));
  const frame = el("i");
  const share = (/** @type {number} */ part, /** @type {number} */ whole) => `${(100 * part) / whole}%`;
  Object.assign(frame.style, {
    left: share(grid.x, bitmap.width),
    top: share(grid.y, bitmap.height),
    width: share(width, bitmap.width),
    height: share(height, bitmap.height),
  });
  fill($("screenshot"), cutOut(picture, [0, 0, bitmap.width, bitmap.height], "Your screenshot, with the board framed"), frame);
}

export function drawPicture() {
  /** @type {Picture | null} */
  let drawn = null;
  $("overlay").onclick = () => update({ overlay: !state.overlay });
  watch(["position", "overlay"], () => {
    const { picture } = state.position;
    if (picture && picture !== drawn) draw(picture);
    drawn = picture;
    $("overlay").hidden = $("source").hidden = !picture;
    $("underlay").hidden = !picture || !state.overlay;
    press($("overlay"), state.overlay);
  });
}
