/** The deal at a shared table: one deck, fixed by the seeds of all who play. */

import { gettext } from "../i18n.js";
import { hashOf } from "./hashes.js";

const SEED = /^[A-Za-z0-9]{1,64}$/;

/** Give the dealer's cards, and the hand of each of `seeds`, which are in seat order. */
export async function dealToAll(shuffle, checker, serverSeed, seeds) {
  // A value such as null would hash as one text, and be joined as another.
  if (!seeds.every((seed) => typeof seed === "string" && SEED.test(seed)))
    throw new Error(gettext("A client seed is not 1 to 64 letters and digits."));
  const top = await shuffle(checker, serverSeed, `table:${seeds.join(",")}`, 5 + 5 * seeds.length);
  return {
    dealer: top.slice(0, 5),
    hands: seeds.map((_, at) => top.slice(5 + 5 * at, 10 + 5 * at)),
  };
}

/**
 * Give one hand's cards and then the dealer's, as a hand played alone has them.
 * If `note` has the `seedHashes` that the table showed, the seeds must fit those, in seat order.
 */
export async function ownTop(shuffle, checker, hand, note) {
  const seeds = hand.table_round?.client_seeds ?? [];
  const hashes = await Promise.all(seeds.map(hashOf));
  const shown = Object.entries(note.seedHashes ?? {});
  const ofSeats = (isWanted) => shown.filter(([seat]) => isWanted(seat)).map(([, hash]) => hash);
  const fits = (at) =>
    !note.seedHashes ||
    (areInOrder(
      hashes.slice(0, at),
      ofSeats((seat) => seat < note.seat),
    ) &&
      areInOrder(
        hashes.slice(at + 1),
        ofSeats((seat) => seat > note.seat),
      ));
  const { dealer, hands } = await dealToAll(shuffle, checker, hand.server_seed, seeds);
  // Two seats may have sent the same seed, so more than one place can fit.
  const own = hands.filter((_, at) => seeds[at] === note.clientSeed && fits(at));
  if (own.length === 0)
    throw new Error(gettext("The seeds are not those of the table’s hashes and seats."));
  return [...(own.find((cards) => `${cards}` === `${hand.cards}`) ?? own[0]), ...dealer];
}

/** Say whether `some` are among `all`, in the same order. */
function areInOrder(some, all) {
  return all.reduce((found, each) => found + (each === some[found]), 0) === some.length;
}
