import * as caribbeanStud from "./caribbean-stud.js";
import * as doubleJoker from "./double-joker.js";

export const RULES = { [doubleJoker.SLUG]: doubleJoker, [caribbeanStud.SLUG]: caribbeanStud };
