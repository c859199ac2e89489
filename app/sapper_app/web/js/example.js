// The position that the page opens on.

import { fromRows } from "./position.js";

export const example = fromRows([".....", "11211", "00000"], 2);
