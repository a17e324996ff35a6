import { caribbeanStud } from "./caribbean-stud.js";
import { machineChecker } from "./draw-poker.js";
import { MACHINES } from "./machines.js";

const machines = Object.entries(MACHINES).map(([slug, machine]) => machineChecker(slug, machine));

/** The checker of each game, by its slug. */
export const CHECKERS = Object.fromEntries(
  [...machines, caribbeanStud].map((checker) => [checker.slug, checker]),
);
