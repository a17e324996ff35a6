/**
 * The player's seat: what the server says is true, and the steps that change it.
 * Whatever interrupts play, the way back is the same: ask the server, and show that.
 */

import { Problem, request } from "../api.js";
import { byId } from "../dom.js";
import { amend, doubtAbout, noteBet, noteOn, noteShown } from "../fair/notes.js";
import { verify } from "../fair/verify.js";
import { playerKey, recall, remember } from "../storage.js";
import { catchUp } from "./catch-up.js";
import { clearMark, markHand, noticeCount, notify, raiseAlarm } from "./notices.js";
import { isReminderDue, noteSitting, showSitting } from "./sitting.js";

// However fast the game is set, two steps are never as close as the halves of a double tap.
const STEP_GAP_MS = 350;
const CLOCK_MS = 5000;

const MOVED_ON = "Play has gone on in another tab or device.";
const REFUSALS = {
  stale_commitment: `No bet was taken. ${MOVED_ON}`,
  hand_open: "No bet was taken: finish this hand first.",
  hand_settled: "This hand was already finished elsewhere.",
  stale_pay_table: "No bet was taken: the pay table has changed. Look at it before you bet again.",
};

export class Seat {
  balanceCents = 0;
  payTable = null;
  lastBet = null;
  /** The open hand, or the one that has just ended. */
  hand = null;
  busy = true;

  #known;
  #resting = false;
  #steps = 0;
  #proof = null;
  #lowBalanceNotice = null;
  #otherTabs = new BroadcastChannel(playerKey("steps"));

  /** `onChange` redraws. `onRestore` first lays out a hand that did not come from a step here. */
  constructor(rules, { onChange, onRestore }) {
    Object.assign(this, { rules, onChange, onRestore });
    this.#known = recall(playerKey(rules.SLUG), {});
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
    const { barred, messages } = byId("notice").dataset;
    if (barred && !this.isOpen) notify(barred, { stays: true });
    else if (messages && !byId("notice").hasChildNodes()) notify(messages);
    this.busy = !this.payTable;
    this.#changed();

    const syncIfIdle = () => {
      if (!this.busy && !document.hidden) this.#explaining(() => this.#sync());
    };
    setInterval(() => {
      showSitting({ mayRemind: false });
      // The reminder follows a fresh look, as hands may have been played on another device.
      if (isReminderDue() && this.canBet) syncIfIdle();
    }, CLOCK_MS);
    this.#otherTabs.onmessage = syncIfIdle;
    this.#otherTabs.postMessage(null); // a reload may have cut a step short before it told them
    document.addEventListener("visibilitychange", syncIfIdle);
    addEventListener("online", syncIfIdle);
    addEventListener("pageshow", (event) => event.persisted && syncIfIdle());
  }

  /** Run one step of play, with its animation. Nothing else can start until it is over. */
  async step(play) {
    if (!this.canStep) return;
    this.#steps++;
    this.busy = this.#resting = true;
    setTimeout(() => {
      this.#resting = false;
      this.#changed();
    }, STEP_GAP_MS);
    notify(null);
    this.#changed();
    try {
      const before = this.hand;
      await play();
      if (this.hand === before) return; // the player thought again
      noteSitting(this.hand.sitting);
      // Until now a reload would have shown this hand, as its result had not been seen.
      if (!this.isOpen && !document.hidden) this.#know({ openHandId: null });
      const next = this.hand.next_commitment;
      if (next && next !== this.#known.commitment) await this.#sync();
      this.#offerRefillIfBroke();
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      await this.#recover(error);
    } finally {
      this.busy = false;
      this.#changed();
      this.#otherTabs.postMessage(null);
    }
  }

  async bet(wager) {
    const note = noteBet(this.#known.commitment, wager, this.payTable);
    this.#know({ isBetting: true });
    const hand = await this.#send(note, `games/${this.rules.SLUG}/hands/`, {
      commitment: note.commitment,
      client_seed: note.clientSeed,
      pay_table_id: note.payTable.id,
      ...wager,
    });
    // A bet that was sent again may find its hand already finished elsewhere.
    if (hand.state !== "open") throw new Problem({ code: "hand_settled" });
    noteShown(note, hand.id, this.rules.shownAtTheDeal(hand));
    clearMark();
    Object.assign(this, { hand, lastBet: wager, balanceCents: hand.balance_cents });
    this.#know({ isBetting: false, openHandId: hand.id, commitment: hand.next_commitment });
    return hand;
  }

  /** `decision` is as `rules.decisionOf` gives it. Call `showProof` once the cards are on show. */
  async decide(move, decision, body = {}) {
    const note = { ...noteOn(this.rules, this.hand), sent: decision };
    const hand = await this.#send(note, `hands/${this.hand.id}/${move}/`, body);
    this.#proof = verify(this.rules, hand, amend(note, { decision }));
    // A warning does not wait for the animation, which a forged hand might even break.
    this.#proof.then((proof) => proof.verified || markHand(proof));
    Object.assign(this, { hand, balanceCents: hand.balance_cents });
    return hand;
  }

  async showProof() {
    const proof = await this.#proof;
    if (proof.verified) markHand(proof);
  }

  /** Say that the balance is too low. The server says whether a refill is due, or why not. */
  async tooLittleMoney(text) {
    notify(text);
    this.#lowBalanceNotice = noticeCount();
    const me = this.isOpen ? null : await request("me/").catch(() => null);
    if (!me || this.#lowBalanceNotice !== noticeCount()) return;
    if (me.refill_refusal) notify(`${text} ${me.refill_refusal}`);
    else notify(text, { action: { label: "Refill", run: () => this.#refill() } });
    this.#lowBalanceNotice = noticeCount();
  }

  #offerRefillIfBroke() {
    const isBroke = this.balanceCents < this.rules.leastToPlayCents(this.payTable);
    if (isBroke && !this.isOpen) this.tooLittleMoney("You have too little left to bet.");
  }

  /** A refill whose answer was lost is refused the second time, so only the balance tells. */
  async #refill() {
    const beforeCents = this.balanceCents;
    const refusal = await this.#request("me/refill/", {}).catch((error) => error);
    this.#otherTabs.postMessage(null);
    await this.#explaining(() => this.#sync());
    if (!(refusal instanceof Problem) || this.balanceCents > beforeCents)
      notify("Refilled. Good luck.");
    else this.#explain(refusal);
  }

  #changed() {
    document.body.dataset.busy = !this.canStep;
    showSitting({ mayRemind: this.canBet });
    this.onChange();
  }

  #know(changes) {
    remember(playerKey(this.rules.SLUG), Object.assign(this.#known, changes));
    byId("commitment").textContent = this.#known.commitment;
  }

  #request(path, body) {
    const again = body ? "Trying again; nothing can be played twice." : "Trying again.";
    const reload = { label: "Reload", run: () => location.reload() };
    const onDelay = (why) =>
      why ? notify(`${why} ${again}`, { action: reload }) : notify("Connected again.");
    return request(path, { body, onDelay });
  }

  /** The note says that a request is on its way until it is answered, one way or the other. */
  async #send(note, path, body) {
    amend(note, { isUnanswered: true });
    try {
      return await this.#request(path, body);
    } finally {
      amend(note, { isUnanswered: false });
    }
  }

  async #sync() {
    const [steps, isFirst] = [this.#steps, !this.payTable];
    const news = await catchUp((path) => this.#request(path), this.rules.SLUG, { ...this.#known });
    const { seat, ended, alarm, notice } = news;
    if (seat.username !== document.body.dataset.username) return location.reload();
    if (steps !== this.#steps) return;

    const hand = news.hand ?? (this.isOpen ? null : this.hand);
    const isNews = hand?.id !== this.hand?.id || hand?.state !== this.hand?.state;
    const payTable = seat.open_hand?.pay_table ?? seat.pay_table;
    if (!isFirst && payTable.id !== this.payTable.id) notify("The pay table has changed.");
    const isRicher = seat.balance_cents > this.balanceCents;
    if (isRicher && this.#lowBalanceNotice === noticeCount()) notify(null);
    Object.assign(this, {
      hand,
      payTable,
      balanceCents: seat.balance_cents,
      lastBet: seat.last_bet,
    });
    noteSitting(seat.sitting);
    const { commitment, reissued_at: reissuedAt } = seat;
    this.#know({ commitment, reissuedAt, openHandId: seat.open_hand?.id, isBetting: false });

    if (isNews && hand) {
      const welcome = this.isOpen ? "Your hand is still open." : "Your last hand has ended.";
      notify(isFirst ? welcome : MOVED_ON);
      clearMark();
      for (const each of new Set([ended ?? hand, hand])) this.#checkRestored(each);
    }
    if (alarm) raiseAlarm(alarm);
    if (notice) notify(notice);
    if (isFirst) this.#offerRefillIfBroke();
    if (isNews || isFirst) this.onRestore();
    this.#changed();
  }

  async #checkRestored(hand) {
    const [note, doubt] = [noteOn(this.rules, hand), doubtAbout(this.rules, hand)];
    if (doubt) raiseAlarm(doubt);
    if (hand.state === "open") noteShown(note, hand.id, this.rules.shownAtTheDeal(hand));
    if (hand.state !== "settled") return;
    const proof = await verify(this.rules, hand, note);
    if (!proof.verified || (hand === this.hand && !doubt)) markHand(proof);
  }

  async #recover(problem) {
    this.#know({ isBetting: false });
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

  #explain({ code, message, isWrongOrigin }) {
    if (code === "not_signed_in" || (code === "csrf" && !isWrongOrigin)) {
      const run = () => location.assign(`/accounts/login/?next=${location.pathname}`);
      notify("Your sign-in has expired. Your balance and any open hand are safe.", {
        action: { label: "Sign in", run },
      });
    } else if (code === "insufficient_funds") {
      this.tooLittleMoney(message);
    } else {
      notify(REFUSALS[code] ?? message, { stays: true });
    }
  }
}
