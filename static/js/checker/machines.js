/**
 * The checker's own definition of each machine, so that a proof takes nothing on trust.
 * The rows run from the highest hand down, and `draw-poker.js` says what each pattern means.
 */
export const MACHINES = {
  "double-joker": {
    jokers: ["X1", "X2"],
    rows: {
      natural_royal_flush: { pattern: "naturalRoyal" },
      five_of_a_kind: { pattern: "ofAKind", count: 5 },
      wild_royal_flush: { pattern: "royal" },
      straight_flush: { pattern: "straightFlush" },
      four_of_a_kind: { pattern: "ofAKind", count: 4 },
      full_house: { pattern: "fullHouse" },
      flush: { pattern: "flush" },
      straight: { pattern: "straight" },
      three_of_a_kind: { pattern: "ofAKind", count: 3 },
      two_pairs: { pattern: "twoPairs" },
    },
  },
};
