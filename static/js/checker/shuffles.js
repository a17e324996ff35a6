import { shuffle as version1 } from "./shuffle-version-1.js";

/** Every version of the shuffle that this checker knows. A hand is checked by its own version. */
export const SHUFFLES = { 1: version1 };
