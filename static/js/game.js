import { byId } from "./dom.js";

/**
 * What the server says of this page's game: its `slug`, `kind`, `cardsSeen`, `labels` and
 * `winSizes`, and the `script_constants` of its kind. The coach's pages add the id of any
 * `machine` of the player's. Only the checker keeps facts of its own.
 */
export const GAME = JSON.parse(byId("game").textContent);
