/** Deal a settled hand again, and work out its payout, from nothing but its seeds. */

import { gettext } from "../i18n.js";
import { differ, ofTheSideBet, onLine } from "./differences.js";
import { commit } from "./hashes.js";
import { ownTop } from "./shared-deal.js";
import { SHUFFLES } from "./shuffles.js";

export const CLAIMS = {
  seed: gettext("The revealed seed is the one that was promised."),
  bet: gettext("The client seed, the bet and the decision are unchanged."),
  cards: gettext("The seeds deal exactly these cards."),
  payout: gettext("The result and the payout follow from the cards and the pay table."),
  side: gettext(
    "The side bet was paid as the cards and its meter say. Only the audit can prove the meter.",
  ),
};

/**
 * Give the version of the shuffle that was noted before the bet.
 * A site that could choose it afterwards would have two decks to pick from. A note that names none
 * was made when there was only version 1.
 */
const shuffleVersionOf = (note) => note.shuffleVersion ?? 1;

export function knownShuffle(version) {
  if (SHUFFLES[version]) return SHUFFLES[version];
  throw new Error(gettext("This page does not know shuffle %(version)s.", { version }));
}

/** Check a hand. For each claim, list every value that differs from what this browser works out. */
export async function verify(checker, hand, note) {
  let top = [];
  let checks;
  try {
    const shuffle = knownShuffle(shuffleVersionOf(note));
    top = note.seat
      ? await ownTop(shuffle, checker, hand, note)
      : await shuffle(checker, hand.server_seed, note.clientSeed);
    const stocks = await laterStocks(shuffle, checker, top, hand.server_seed, note);
    checks = await compare(checker, hand, note, top, stocks);
  } catch (error) {
    checks = [{ claim: gettext("The hand can be dealt again."), faults: [error.message] }];
  }
  const verified = checks.every(({ faults }) => faults.length === 0);
  const players = hand.table_round?.client_seeds?.length;
  const seatsLeftOut = note.seedHashes ? Object.keys(note.seedHashes).length - players : 0;
  return { verified, checks, top, note, hand, seatsLeftOut };
}

/** Shuffle the deck again, without the cards dealt, for each line after the first. */
export function laterStocks(shuffle, { slug, deck }, top, serverSeed, { clientSeed, wager }) {
  const rest = { slug, deck: deck.filter((card) => !top.slice(0, 5).includes(card)) };
  const numbers = Array.from({ length: (wager.lines ?? 1) - 1 }, (_, index) => index + 2);
  return Promise.all(numbers.map((line) => shuffle(rest, serverSeed, `${clientSeed}:line${line}`)));
}

async function compare(checker, hand, note, top, stocks) {
  const decision = note.decision ?? checker.decisionOf(hand);
  const settled = checker.settle(top, note.wager, decision, note.payTable, stocks);
  const { cards, result, draws = [] } = settled;
  const onEachLine = (name) =>
    draws.flatMap((line, at) => differ(name, line[name], hand.draws?.[at]?.[name], onLine(at + 1)));
  const against = (expected, found = hand) =>
    Object.entries(expected).flatMap(([name, value]) => differ(name, value, found[name]));
  const faults = {
    seed: [
      ...differ("seed_hash", note.commitment, await commit(hand.server_seed)),
      ...against({ commitment: note.commitment, shuffle_version: shuffleVersionOf(note) }),
    ],
    bet: [
      ...against({ client_seed: note.clientSeed, state: "settled" }),
      ...differ("seat", note.seat ?? "none", hand.table_round?.seat ?? "none"),
      ...against(note.wager, checker.wagerOf(hand)),
      ...differ("decision", decision, checker.decisionOf(hand)),
    ],
    cards: [
      ...note.shown.flatMap((shown) => differ("shown", top.slice(0, checker.cardsSeen), shown)),
      ...against(cards),
      ...differ("lines_drawn", draws.length, hand.draws?.length ?? 0),
      ...onEachLine("cards"),
    ],
    payout: [...against(result), ...onEachLine("category"), ...onEachLine("payout_cents")],
  };
  if (hand.side_bet) faults.side = sideBetFaults(checker, top, hand.side_bet, note);
  return Object.keys(faults).map((name) => ({ claim: CLAIMS[name], faults: faults[name] }));
}

/** Check a side bet by the terms that were shown, and the meter that was given at the deal. */
function sideBetFaults(checker, top, found, note) {
  const { meter_cents } = note.sideBet ?? found;
  const due = checker.settleSideBet(top, meter_cents, note.payTable.sideTerms ?? found.terms);
  return [found, note.sideBet ?? found]
    .flatMap((side) =>
      Object.entries({ ...due, meter_cents }).flatMap(([name, cents]) =>
        differ(name, cents, side[name], ofTheSideBet),
      ),
    )
    .filter((fault, at, all) => all.indexOf(fault) === at);
}
