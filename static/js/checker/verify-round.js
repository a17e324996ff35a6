/** Deal a whole round of a shared table again, and work out every seat's payout. */

import { gettext } from "../i18n.js";
import { atSeat, differ } from "./differences.js";
import { commit, hashOf } from "./hashes.js";
import { dealToAll } from "./shared-deal.js";
import { knownShuffle, CLAIMS as OF_A_HAND } from "./verify.js";

const CLAIMS = {
  seed: OF_A_HAND.seed,
  hashes: gettext("Every seat’s seed is the one that its hash fixed, before any was sent."),
  cards: gettext("Those seeds deal exactly these cards, to the dealer and to each seat in turn."),
  payouts: gettext("Every seat’s result and payout follow from the cards and the pay table."),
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
      checks: [{ claim: gettext("The round can be dealt again."), faults: [error.message] }],
      leftOut,
    };
  }
}

async function compare(checker, round, note, leftOut) {
  const shuffle = knownShuffle(note.shuffleVersion);
  const seeds = round.hands.map((hand) => hand.client_seed);
  const hashes = await Promise.all(seeds.map(hashOf));
  const { dealer, hands } = await dealToAll(shuffle, checker, round.server_seed, seeds);
  const inOrder = Object.keys(note.seedHashes).filter((seat) => !leftOut.includes(seat));
  const atEachSeat = (check) =>
    round.hands.flatMap((hand, at) => check(hand, at, atSeat(hand.seat)));
  return {
    seed: differ("seed_hash", note.commitment, await commit(round.server_seed)),
    hashes: [
      ...differ(
        "seats",
        inOrder,
        round.hands.map(({ seat }) => seat),
      ),
      ...atEachSeat(({ seat }, at, where) =>
        differ("hash", note.seedHashes[seat], hashes[at], where),
      ),
    ],
    cards: [
      ...note.upCards.flatMap((card) => differ("up_card", dealer[0], card)),
      ...differ("dealer_cards", dealer, round.dealer_cards),
      ...atEachSeat(({ cards }, at, where) => differ("cards", hands[at], cards, where)),
    ],
    payouts: atEachSeat((hand, at, where) => {
      const top = [...hands[at], ...dealer];
      const { result } = checker.settle(top, hand, checker.decisionOf(hand), note.payTable);
      return Object.entries(result).flatMap(([field, due]) =>
        differ(field, due, hand[field], where),
      );
    }),
  };
}
