import { GAME } from "../game.js";
import * as caribbeanStud from "./caribbean-stud.js";
import * as drawPoker from "./draw-poker.js";

/** How this page's kind of game shows its wagers and decisions. Shared code never asks which. */
export const KIND = { "draw-poker": drawPoker, "caribbean-stud": caribbeanStud }[GAME.kind];
