/** The hashes that a proof is made of. */

import { gettext } from "../i18n.js";
import { sha256 } from "./sha256.js";

export function toHex(bytes) {
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

export function seedBytes(hex) {
  if (!/^[0-9a-f]{64}$/.test(hex))
    throw new Error(gettext("The server seed is not 32 bytes of hex."));
  return Uint8Array.from(hex.match(/../g), (pair) => Number.parseInt(pair, 16));
}

async function digest(bytes) {
  if (!crypto.subtle) return sha256(bytes);
  return new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
}

export async function hmac(key, message) {
  const padded = (mask) => Array.from({ length: 64 }, (_, index) => (key[index] ?? 0) ^ mask);
  const inner = await digest(Uint8Array.of(...padded(0x36), ...message));
  return digest(Uint8Array.of(...padded(0x5c), ...inner));
}

export async function commit(serverSeed) {
  return toHex(await digest(seedBytes(serverSeed)));
}

export async function hashOf(clientSeed) {
  return toHex(await digest(new TextEncoder().encode(clientSeed)));
}
