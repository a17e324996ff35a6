/** The coach at a game: the odds before a bet, a hint or a warning in a hand, a review after it. */

import { request } from "../api.js";
import { byId, element } from "../dom.js";
import { GAME } from "../game.js";
import { gettext } from "../i18n.js";
import { KIND } from "../kinds/index.js";
import { load } from "../loading.js";
import { option } from "../options.js";
import { notify } from "../play/notices.js";
import { showAccuracy } from "./accuracy.js";
import { choiceFor, describeBest, describeCost, isBest, shortfall } from "./advice.js";
import { showChoices } from "./choices.js";
import { cardParagraph, comparison } from "./reasons.js";

// A slow coach must not hold up play for longer than this.
const PATIENCE_MS = 2000;

export class Coach {
  #odds = { payTableId: null, columns: [] };
  #isExact = false;
  #asked = { handId: null, answer: null, advice: null };

  constructor(seat) {
    this.seat = seat;
    document.addEventListener("option", () => seat.onChange());
    document.querySelector(".odds-line").addEventListener("click", () => {
      this.#isExact = !this.#isExact;
      seat.onChange();
    });
    byId("review").addEventListener("click", () => this.#review());
  }

  /** Fetch what the seat's state calls for, and redraw when it comes. Call this on every redraw. */
  follow() {
    const { hand, payTable, isOpen, busy } = this.seat;
    if (payTable && payTable.id !== this.#odds.payTableId) this.#fetchOdds(payTable.id);
    if (isOpen && option("coach") !== "off") this.#adviceOn(hand);
    if (!busy) showAccuracy(hand);
    byId("review").hidden = busy || hand?.state !== "settled";
  }

  /** Give the return or the house edge with best play, as a percentage. A tap adds digits. */
  percent(coins = 1) {
    const column = this.#odds.columns.find((each) => each.coins === coins);
    return this.#isExact ? column?.percent : column?.rounded_percent;
  }

  /** The best play of the open hand, if the player has asked to be shown it. */
  get hint() {
    const { handId, advice } = this.#asked;
    if (option("coach") !== "show" || !this.seat.isOpen || handId !== this.seat.hand.id)
      return null;
    const [best] = advice?.choices ?? [];
    return best && { decision: KIND.decisionIn(best), advice };
  }

  /** Give the coach's objection to a decision, if it is a mistake and the player wants warning. */
  async objectionTo(decision) {
    if (option("coach") !== "warn") return null;
    const { hand } = this.seat;
    const impatience = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
    const advice = await Promise.race([this.#adviceOn(hand), impatience]);
    const choice = advice && choiceFor(advice, decision);
    if (!choice && !this.#asked.isOff)
      notify(gettext("The coach did not answer in time, so your play was not checked."));
    if (!choice || isBest(advice, choice)) return null;
    if (shortfall(advice, choice) * KIND.wagerCents(hand) < option("warnFromCents")) return null;
    return {
      title: comparison(advice, choice),
      text: describeCost(advice, choice, KIND.wagerCents(hand)),
      best: [element("p", {}, describeBest(advice)), " ", cardParagraph(advice)],
    };
  }

  async #fetchOdds(payTableId) {
    this.#odds = { payTableId, columns: [] };
    const odds = await request(`games/${GAME.slug}/odds/`).catch(() => null);
    if (odds?.pay_table_id !== this.#odds.payTableId) return;
    this.#odds.columns = odds.columns;
    this.seat.onChange();
  }

  #adviceOn(hand) {
    if (this.#asked.handId !== hand.id) {
      const asked = { handId: hand.id };
      asked.answer = request(`hands/${hand.id}/advice/?reasons=true`).then(
        (advice) => {
          asked.advice = advice;
          this.seat.onChange();
          return advice;
        },
        (problem) => {
          asked.isOff = problem.code === "coach_off"; // for a hand that counts in a tournament
          return null;
        },
      );
      this.#asked = asked;
    }
    return this.#asked.answer;
  }

  /** Show the review of the last hand. The dialog opens at once, and says if the advice is slow. */
  async #review() {
    const { hand, checker } = this.seat;
    byId("choices-dialog").showModal();
    showChoices(
      byId("choices"),
      await load(byId("choices"), `hands/${hand.id}/advice/?reasons=true`),
      {
        decision: checker.decisionOf(hand),
        wagerCents: KIND.wagerCents(hand),
        isByHouse: hand.finished_by_house,
      },
    );
  }
}
