import { byId } from "./dom.js";

/**
 * What the server says of this page's game: its `slug`, `kind`, `cardsSeen`, `labels` and
 * `winSizes`, and the `script_constants` of its kind. Only the checker keeps facts of its own.
 */
export const GAME = JSON.parse(byId("game").textContent);
