/**
 * Version 1 of the shuffle, written from docs/formats.md and apart from the server's.
 * Stored hands were dealt by it, so it must never change.
 */

import { hmac, seedBytes } from "./hashes.js";

async function* stream(game, serverSeed, clientSeed) {
  for (let block = 0; ; block++) {
    const message = `v1:${game}:${clientSeed}:${block}`;
    yield* await hmac(seedBytes(serverSeed), new TextEncoder().encode(message));
  }
}

/** The top cards of the game's deck. Only a shared table reaches deeper than ten. */
export async function shuffle(game, serverSeed, clientSeed, count = 10) {
  const deck = [...game.deck];
  let place = 0;
  for await (const byte of stream(game.slug, serverSeed, clientSeed)) {
    const left = deck.length - place;
    if (byte >= 256 - (256 % left)) continue;
    const other = place + (byte % left);
    [deck[place], deck[other]] = [deck[other], deck[place]];
    if (++place === count) break;
  }
  return deck.slice(0, count);
}
