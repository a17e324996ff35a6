/** The fair deal, version 1: written from docs/fair-deal.md, apart from the server's. */

import { sha256 } from "./sha256.js";

export const SHUFFLE_VERSION = 1;

export function toHex(bytes) {
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

function seedBytes(hex) {
  if (!/^[0-9a-f]{64}$/.test(hex)) throw new Error("The server seed is not 32 bytes of hex.");
  return Uint8Array.from(hex.match(/../g), (pair) => Number.parseInt(pair, 16));
}

async function digest(bytes) {
  if (!crypto.subtle) return sha256(bytes);
  return new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
}

async function hmac(key, message) {
  const padded = (mask) => Array.from({ length: 64 }, (_, index) => (key[index] ?? 0) ^ mask);
  const inner = await digest(Uint8Array.of(...padded(0x36), ...message));
  return digest(Uint8Array.of(...padded(0x5c), ...inner));
}

async function* stream(game, serverSeed, clientSeed) {
  for (let block = 0; ; block++) {
    const message = `v${SHUFFLE_VERSION}:${game}:${clientSeed}:${block}`;
    yield* await hmac(seedBytes(serverSeed), new TextEncoder().encode(message));
  }
}

export async function commit(serverSeed) {
  return toHex(await digest(seedBytes(serverSeed)));
}

/** The top ten cards of the game's deck. */
export async function shuffle(rules, serverSeed, clientSeed) {
  const deck = [...rules.DECK];
  let place = 0;
  for await (const byte of stream(rules.SLUG, serverSeed, clientSeed)) {
    const left = deck.length - place;
    if (byte >= 256 - (256 % left)) continue;
    const other = place + (byte % left);
    [deck[place], deck[other]] = [deck[other], deck[place]];
    if (++place === 10) break;
  }
  return deck.slice(0, 10);
}
