const FOUR_DOWN_TO_THREE_OF_A_KIND = {
  four_of_a_kind: { pattern: "ofAKind", count: 4 },
  full_house: { pattern: "fullHouse" },
  flush: { pattern: "flush" },
  straight: { pattern: "straight" },
  three_of_a_kind: { pattern: "ofAKind", count: 3 },
};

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
      ...FOUR_DOWN_TO_THREE_OF_A_KIND,
      two_pairs: { pattern: "twoPairs" },
    },
  },
  "jacks-or-better": {
    rows: {
      natural_royal_flush: { pattern: "naturalRoyal" },
      straight_flush: { pattern: "straightFlush" },
      ...FOUR_DOWN_TO_THREE_OF_A_KIND,
      two_pairs: { pattern: "twoPairs" },
      high_pair: { pattern: "ofAKind", count: 2, ranks: "JQKA" },
    },
  },
  "bonus-poker": {
    rows: {
      natural_royal_flush: { pattern: "naturalRoyal" },
      straight_flush: { pattern: "straightFlush" },
      four_aces: { pattern: "ofAKind", count: 4, ranks: "A" },
      four_low: { pattern: "ofAKind", count: 4, ranks: "234" },
      ...FOUR_DOWN_TO_THREE_OF_A_KIND,
      two_pairs: { pattern: "twoPairs" },
      high_pair: { pattern: "ofAKind", count: 2, ranks: "JQKA" },
    },
  },
  "double-double-bonus": {
    rows: {
      natural_royal_flush: { pattern: "naturalRoyal" },
      straight_flush: { pattern: "straightFlush" },
      four_aces_with_kicker: { pattern: "ofAKind", count: 4, ranks: "A", kickers: "234" },
      four_low_with_kicker: { pattern: "ofAKind", count: 4, ranks: "234", kickers: "A234" },
      four_aces: { pattern: "ofAKind", count: 4, ranks: "A" },
      four_low: { pattern: "ofAKind", count: 4, ranks: "234" },
      ...FOUR_DOWN_TO_THREE_OF_A_KIND,
      two_pairs: { pattern: "twoPairs" },
      high_pair: { pattern: "ofAKind", count: 2, ranks: "JQKA" },
    },
  },
  "deuces-wild": {
    wildRank: "2",
    rows: {
      natural_royal_flush: { pattern: "naturalRoyal" },
      four_deuces: { pattern: "wildCards", count: 4 },
      wild_royal_flush: { pattern: "royal" },
      five_of_a_kind: { pattern: "ofAKind", count: 5 },
      straight_flush: { pattern: "straightFlush" },
      ...FOUR_DOWN_TO_THREE_OF_A_KIND,
    },
  },
  "bonus-deuces": {
    wildRank: "2",
    rows: {
      natural_royal_flush: { pattern: "naturalRoyal" },
      four_deuces_with_ace: { pattern: "wildCards", count: 4, kickers: "A" },
      four_deuces: { pattern: "wildCards", count: 4 },
      five_aces: { pattern: "ofAKind", count: 5, ranks: "A" },
      five_low: { pattern: "ofAKind", count: 5, ranks: "345" },
      five_of_a_kind: { pattern: "ofAKind", count: 5 },
      wild_royal_flush: { pattern: "royal" },
      straight_flush: { pattern: "straightFlush" },
      ...FOUR_DOWN_TO_THREE_OF_A_KIND,
    },
  },
  "joker-poker": {
    jokers: ["X1"],
    rows: {
      natural_royal_flush: { pattern: "naturalRoyal" },
      five_of_a_kind: { pattern: "ofAKind", count: 5 },
      wild_royal_flush: { pattern: "royal" },
      straight_flush: { pattern: "straightFlush" },
      ...FOUR_DOWN_TO_THREE_OF_A_KIND,
      two_pairs: { pattern: "twoPairs" },
      high_pair: { pattern: "ofAKind", count: 2, ranks: "KA" },
    },
  },
};
