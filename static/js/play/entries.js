/** The player's tournament entries, as their seat gives them, and what a hand does to them. */

import { byId } from "../dom.js";

/** The tournament whose strip this page has, if any. */
const followedCode = byId("tournament")?.dataset.code;

export class Entries {
  /** The player's tournaments at this game, and the latest to end at any game. */
  all = [];
  /** The fields of the bet that a tournament sets, while the next hand would count in it. */
  fixedBet = null;

  #drawTheStrip;
  #tellTheNews;

  get followed() {
    return this.all.find((entry) => entry.code === followedCode);
  }

  /** The entries that have hands to play, besides any that the page follows. */
  get others() {
    return this.all.filter((entry) => entry.hands_left && entry.code !== followedCode);
  }

  async startFollowing(seat) {
    if (!followedCode) return;
    const { followTheTournament } = await import("../tournaments/at-the-game.js");
    this.#drawTheStrip = followTheTournament(seat);
  }

  /** Few players are in a tournament, so only their pages run this module. */
  async loadNews() {
    this.#tellTheNews ??= (await import("../tournaments/news.js")).tellTheNews;
  }

  countDeal(hand) {
    this.all = this.all.map((entry) =>
      hand.counts_in.includes(entry.code) ? { ...entry, hands_left: entry.hands_left - 1 } : entry,
    );
  }

  /** Say whether a hand was the last of a tournament, or did not count just where expected. */
  mayHaveNewsAfter({ counts_in: codes, state }) {
    const counted = codes.map((code) => this.all.find((each) => each.code === code));
    if (state !== "open") return counted.some((entry) => !entry?.hands_left);
    return counted.includes(undefined) || (Boolean(this.fixedBet) && codes.length === 0);
  }

  draw(seat) {
    this.#drawTheStrip?.();
    this.#tellTheNews?.(seat);
  }
}

/** Say whether the player has entered a tournament elsewhere, since this page was loaded. */
export function lacksAStrip(entries) {
  return !followedCode && entries.some((entry) => entry.hands_left);
}
