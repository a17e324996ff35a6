/** Deal a whole round of a shared table again, and work out every seat's payout. */

import { commit, hashOf } from "./hashes.js";
import { dealToAll } from "./shared-deal.js";
import { SHUFFLES } from "./shuffles.js";
import { differ, CLAIMS as OF_A_HAND } from "./verify.js";

const CLAIMS = {
  seed: OF_A_HAND.seed,
  hashes: "Every seat’s seed is the one that its hash fixed, before any was sent.",
  cards: "Those seeds deal exactly these cards, to the dealer and to each seat in turn.",
  payouts: "Every seat’s result and payout follow from the cards and the pay table.",
};

/**
 * Check an ended round against a `note` of what the table showed before: its `commitment`,
 * `shuffleVersion`, `payTable`, `seedHashes` and `upCards`. Give its `checks`, and who was `leftOut`.
 */
export async function verifyRound(checker, round, note) {
  const played = round.hands.map(({ seat }) => `${seat}`);
  const leftOut = Object.keys(note.seedHashes).filter((seat) => !played.includes(seat));
  try {
    const faults = await compare(checker, round, note, leftOut);
    const checks = Object.keys(CLAIMS).map((name) => ({
      claim: CLAIMS[name],
      faults: faults[name],
    }));
    return { checks, leftOut };
  } catch (error) {
    return {
      checks: [{ claim: "The round can be dealt again.", faults: [error.message] }],
      leftOut,
    };
  }
}

async function compare(checker, round, note, leftOut) {
  const shuffle = SHUFFLES[note.shuffleVersion];
  if (!shuffle) throw new Error(`This page does not know shuffle ${note.shuffleVersion}.`);
  const seeds = round.hands.map((hand) => hand.client_seed);
  const hashes = await Promise.all(seeds.map(hashOf));
  const { dealer, hands } = await dealToAll(shuffle, checker, round.server_seed, seeds);
  const inOrder = Object.keys(note.seedHashes).filter((seat) => !leftOut.includes(seat));
  const atEachSeat = (check) =>
    round.hands.flatMap((hand, at) => check(hand, at, `seat ${hand.seat}`));
  return {
    seed: differ("SHA-256 of the seed", note.commitment, await commit(round.server_seed)),
    hashes: [
      ...differ(
        "the seats in order",
        inOrder,
        round.hands.map(({ seat }) => seat),
      ),
      ...atEachSeat(({ seat }, at, name) =>
        differ(`${name} hash`, note.seedHashes[seat], hashes[at]),
      ),
    ],
    cards: [
      ...note.upCards.flatMap((card) => differ("the up card", dealer[0], card)),
      ...differ("dealer_cards", dealer, round.dealer_cards),
      ...atEachSeat(({ cards }, at, name) => differ(`${name} cards`, hands[at], cards)),
    ],
    payouts: atEachSeat((hand, at, name) => {
      const top = [...hands[at], ...dealer];
      const { result } = checker.settle(top, hand, checker.decisionOf(hand), note.payTable);
      return Object.entries(result).flatMap(([field, due]) =>
        differ(`${name} ${field}`, due, hand[field]),
      );
    }),
  };
}
