/**
 * The player's seat: what the server says is true, and the steps that change it.
 * Whatever interrupts play, the way back is the same: ask the server, and show that.
 */

import { Problem, request } from "../api.js";
import { byId } from "../dom.js";
import { hearsay, noteBet, noteDecision, noteOn, noteShown } from "../fair/notes.js";
import { verify } from "../fair/verify.js";
import { dollars } from "../money.js";
import { playerKey, recall, remember } from "../storage.js";
import { clearMark, markHand, notify, raiseAlarm } from "./notices.js";

// However fast the game is set, two steps are never as close as the halves of a double tap.
const STEP_GAP_MS = 350;
const REFILL_BELOW_CENTS = 25_00;

const MOVED_ON = "This game has moved on in another tab or on another device. You are up to date.";
const REFUSALS = {
  stale_commitment: `No bet was taken. ${MOVED_ON}`,
  hand_open: "No bet was taken: you have a hand to finish first. Here it is.",
  hand_settled: "This hand was already finished elsewhere. Here is how it ended.",
  stale_pay_table: "No bet was taken: the pay table has changed. Look at it before you bet again.",
};

export class Seat {
  commitment = null;
  balanceCents = 0;
  payTable = null;
  lastBet = null;
  /** The open hand, or the one that has just ended. */
  hand = null;
  busy = true;

  #resting = false;
  #steps = 0;
  #proof = null;
  #otherTabs;

  /** `onChange` redraws. `onRestore` first lays out a hand that did not come from a step here. */
  constructor(rules, { onChange, onRestore }) {
    Object.assign(this, { rules, onChange, onRestore });
    this.#otherTabs = new BroadcastChannel(playerKey("steps"));
  }

  get isOpen() {
    return this.hand?.state === "open";
  }

  get canBet() {
    return !this.busy && !this.isOpen;
  }

  get canStep() {
    return !this.busy && !this.#resting;
  }

  async sit() {
    await this.#explaining(() => this.#sync());
    this.busy = this.commitment === null;
    this.onChange();

    const catchUp = () => {
      if (!this.busy && !document.hidden) this.#explaining(() => this.#sync());
    };
    this.#otherTabs.onmessage = catchUp;
    document.addEventListener("visibilitychange", catchUp);
    addEventListener("online", catchUp);
    addEventListener("pageshow", (event) => event.persisted && catchUp());
  }

  /** Run one step of play, with its animation. Nothing else can start until it is over. */
  async step(play) {
    if (!this.canStep) return;
    this.#steps++;
    this.busy = this.#resting = true;
    setTimeout(() => {
      this.#resting = false;
      this.onChange();
    }, STEP_GAP_MS);
    notify(null);
    this.onChange();
    try {
      await play();
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      await this.#recover(error);
    } finally {
      this.busy = false;
      this.onChange();
      this.#otherTabs.postMessage(null);
    }
  }

  async bet(wager) {
    const note = noteBet(this.commitment, wager, this.payTable);
    this.#keep({ betting: true });
    const hand = await this.#request(`games/${this.rules.SLUG}/hands/`, {
      commitment: note.commitment,
      client_seed: note.clientSeed,
      pay_table_id: note.payTable.id,
      ...wager,
    });
    // A bet that was sent again may find its hand already finished elsewhere.
    if (hand.state !== "open") throw new Problem({ code: "hand_settled" });
    noteShown(note, hand.id, this.rules.shownAtTheDeal(hand));
    clearMark();
    this.lastBet = wager;
    return this.#accept(hand);
  }

  /** `decision` is as `rules.decisionOf` gives it. Call `showProof` once the cards are on show. */
  async decide(move, decision, body = {}) {
    const open = this.hand;
    const note = noteOn(open) ?? hearsay(this.rules, open);
    const hand = await this.#request(`hands/${open.id}/${move}/`, body);
    noteDecision(open, decision);
    this.#proof = verify(this.rules, hand, { ...note, decision });
    // A warning does not wait for the animation, which a forged hand might even break.
    this.#proof.then((proof) => proof.verified || markHand(proof));
    return this.#accept(hand);
  }

  async showProof() {
    const proof = await this.#proof;
    if (proof.verified) markHand(proof);
  }

  /** Say that the balance is too low, and offer the refill if it may be due. */
  tooLittleMoney(text) {
    const canRefill = this.balanceCents < REFILL_BELOW_CENTS && !this.isOpen;
    const refill = () =>
      this.#explaining(async () => {
        this.balanceCents = (await this.#request("me/refill/", {})).balance_cents;
        notify(`Refilled. You have ${dollars(this.balanceCents)}.`);
        this.onChange();
      });
    notify(text, canRefill && { label: "Refill", run: refill });
  }

  #accept(hand) {
    this.hand = hand;
    this.balanceCents = hand.balance_cents;
    this.#keep({ betting: false, openHandId: this.isOpen ? hand.id : null });
    this.#promise(hand.next_commitment);
    return hand;
  }

  #promise(commitment) {
    this.commitment = commitment;
    this.#keep({ commitment });
    byId("commitment").textContent = commitment;
  }

  get #kept() {
    return recall(playerKey(this.rules.SLUG), {});
  }

  #keep(changes) {
    remember(playerKey(this.rules.SLUG), { ...this.#kept, ...changes });
  }

  #request(path, body) {
    const again = body ? "Trying again; nothing can be played twice." : "Trying again.";
    const onDelay = (why) => notify(why ? `${why} ${again}` : "Connected again. Nothing was lost.");
    return request(path, { body, onDelay });
  }

  async #sync() {
    const [steps, kept] = [this.#steps, this.#kept];
    const seat = await this.#request(`games/${this.rules.SLUG}/`);
    if (seat.username !== document.body.dataset.username) return location.reload();

    const seen = this.commitment ?? kept.commitment;
    const isReplaced = Boolean(seen) && seen !== seat.commitment;
    const played = isReplaced ? await this.#handPlayedOn(seen) : null;
    const leftOpenId = this.isOpen ? this.hand.id : this.commitment ? null : kept.openHandId;
    const hand = seat.open_hand ?? played ?? (await this.#handById(leftOpenId));
    if (steps !== this.#steps) return;

    if (isReplaced && !played && seat.reissued_at === (kept.reissuedAt ?? null)) {
      raiseAlarm("Warning: the site changed its commitment, and no hand of yours accounts for it.");
    } else if (isReplaced && !played) {
      notify("The house has issued new commitments, as it does after maintenance.");
    } else if (kept.betting && !isReplaced && !this.commitment) {
      notify("Your last bet did not reach the casino, so nothing was taken.");
    }
    this.#adopt(seat, hand ?? this.hand);
  }

  #adopt(seat, hand) {
    const isFirst = this.commitment === null;
    const isNews = hand?.id !== this.hand?.id || hand?.state !== this.hand?.state;
    const payTable = seat.open_hand?.pay_table ?? seat.pay_table;
    if (!isFirst && payTable.id !== this.payTable.id) notify("The pay table has changed.");

    Object.assign(this, {
      hand,
      payTable,
      balanceCents: seat.balance_cents,
      lastBet: seat.last_bet,
    });
    this.#keep({ betting: false, openHandId: seat.open_hand?.id, reissuedAt: seat.reissued_at });
    this.#promise(seat.commitment);
    if (isNews) {
      const welcome = this.isOpen
        ? "Your hand is still open, just as you left it."
        : "Your last hand has ended. Here is how.";
      notify(isFirst ? welcome : MOVED_ON);
      this.#checkRestored(hand);
    }
    if (isNews || isFirst) this.onRestore();
    this.onChange();
  }

  #checkRestored(hand) {
    const note = noteOn(hand) ?? hearsay(this.rules, hand);
    clearMark();
    if (this.isOpen) noteShown(note, hand.id, this.rules.shownAtTheDeal(hand));
    else if (hand.state === "settled") verify(this.rules, hand, note).then(markHand);
  }

  async #handPlayedOn(commitment) {
    return (await this.#request(`hands/?commitment=${commitment}`)).results[0];
  }

  async #handById(id) {
    return id ? this.#request(`hands/${id}/`).catch(() => null) : null;
  }

  async #recover(problem) {
    if (problem.code !== "not_signed_in") await this.#explaining(() => this.#sync());
    this.onRestore();
    this.#explain(problem);
  }

  async #explaining(work) {
    try {
      await work();
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      this.#explain(error);
    }
  }

  #explain({ code, message }) {
    if (code === "not_signed_in" || code === "csrf") {
      notify("Your sign-in has expired. Your balance and any open hand are safe.", {
        label: "Sign in",
        run: () => location.assign(`/accounts/login/?next=${location.pathname}`),
      });
    } else if (code === "insufficient_funds") {
      this.tooLittleMoney(message);
    } else {
      notify(REFUSALS[code] ?? message);
    }
  }
}
