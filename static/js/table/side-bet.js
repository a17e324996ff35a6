/** The side bet: its spot, the jackpot's meter, and the moment when someone wins. */

import { request } from "../api.js";
import { byId, setEnabled, setText } from "../dom.js";
import { GAME } from "../game.js";
import { gettext } from "../i18n.js";
import { exactReturn, watchTheJackpot } from "../jackpot.js";
import { briefDollars, dollars } from "../money.js";
import { option } from "../options.js";
import { celebrate } from "../play/fanfare.js";
import { Meter } from "../play/meter.js";
import { showCurrentName } from "../play/name-box.js";
import { fade, fill, notify } from "../play/notices.js";
import { paced } from "../play/pace.js";
import { playerKey, recall, remember } from "../storage.js";
import { isFromTheMeter } from "./words.js";

const NEWS_MS = 8000;
// A shared table reads the meter at each deal, so its six pages need ask only seldom besides.
const READ_EVERY_MS = GAME.table ? 30_000 : undefined;
const HEARD = playerKey("jackpot-heard");
const PLACED_UNDER = playerKey("side-bet-terms");

export class SideBet {
  /** The last reading of the jackpot, or null before the first. */
  jackpot = null;
  /** The terms that were on show when the dollar was last put down, also before a reload. */
  placedUnder = recall(PLACED_UNDER);
  #meter = new Meter(byId("jackpot-meter"));
  #isDealing = false;
  #hasOffered = false;
  #refresh;

  constructor(seat, onChange) {
    this.#refresh = watchTheJackpot((jackpot) => {
      // A reading in the middle of a deal could give away this player's own jackpot.
      if (this.#isDealing) return;
      this.jackpot = jackpot;
      this.placedUnder ??= jackpot.terms;
      if (seat.payTable) this.#hearOf(jackpot.last_win, seat.hand);
      onChange();
    }, READ_EVERY_MS);
  }

  /** Tell of another player's jackpot once, and once more if they then give their name. */
  #hearOf(win, hand) {
    const heard = recall(HEARD, {});
    if (!win) return;
    const isOfThisHand = hand?.side_bet?.payout_cents === win.payout_cents;
    if (isOfThisHand && !win.name && !this.#hasOffered) offerToTellTheTable(hand);
    this.#hasOffered ||= isOfThisHand;
    if (heard.number === win.number && (heard.name || !win.name)) return;
    const isOwn = isOfThisHand || heard.ownCents === win.payout_cents;
    remember(HEARD, { number: win.number, name: isOwn || win.name });
    if (!isOwn) showNews(win);
  }

  /** Note that the player puts the dollar down under the terms on show. */
  place() {
    if (!this.jackpot) return;
    this.placedUnder = this.jackpot.terms;
    remember(PLACED_UNDER, this.placedUnder);
  }

  /** Why a dollar that was put down can no longer stand: "closed" or "terms". Null if it can. */
  get changeSincePlaced() {
    if (!this.jackpot) return null;
    if (!this.jackpot.is_open) return "closed";
    const isSame = this.jackpot.terms.version === this.placedUnder.version;
    return isSame ? null : "terms";
  }

  /** Run a deal, and keep the meter still until its cards are on show. */
  async during(deal, hasSideBet) {
    this.#isDealing = hasSideBet;
    this.#hasOffered ||= hasSideBet; // a jackpot that is seen dealt makes its own offer
    try {
      return await deal();
    } finally {
      this.#isDealing = false;
      if (hasSideBet || GAME.table) this.#refresh();
    }
  }

  /** Have the coach, if it is on, say what the bet is worth. */
  advise() {
    const { meter_cents, break_even_cents } = this.jackpot;
    if (option("coach") === "off") return;
    const values = { percent: exactReturn(this.jackpot), meter: dollars(break_even_cents) };
    notify(
      meter_cents < break_even_cents
        ? gettext(
            "Coach: the side bet pays back %(percent)s. It is a poor bet until the meter reaches %(meter)s.",
            values,
          )
        : gettext(
            "Coach: the side bet pays back %(percent)s. It is a good bet at this meter, though it seldom wins.",
            values,
          ),
    );
  }

  render({ hasSideBet, hand }, seat) {
    const { jackpot } = this;
    if (!jackpot) return;
    for (const id of ["jackpot", "side-box", "side-terms"])
      byId(id).hidden = !jackpot.is_open && !hand?.side_bet;
    const spot = byId("side-bet");
    spot.setAttribute("aria-pressed", hasSideBet);
    setEnabled(spot, seat.canBet && jackpot.is_open);
    this.#meter.show(jackpot.meter_cents, paced(1500), 1);
    setText(byId("side-return"), exactReturn(jackpot));
    setText(byId("side-break-even"), dollars(jackpot.break_even_cents));
    // A hand in play keeps the terms that its side bet was settled under.
    const terms = (hand?.state === "open" && hand.side_bet?.terms) || jackpot.terms;
    for (const prize of byId("side-prizes").rows) {
      const { category } = prize.dataset;
      const cents = terms[`${category}_cents`];
      if (cents) setText(prize.cells[1], briefDollars(cents));
      const hasPaid = hand?.side_bet?.payout_cents > 0 && category === hand.category;
      prize.setAttribute("aria-current", hasPaid);
    }
  }
}

/** Celebrate a side prize as it is dealt. The winner of a jackpot may then tell the table. */
export function celebrateSidePrize(hand, cards) {
  const cents = hand.side_bet?.payout_cents;
  if (!cents) return;
  const win = isFromTheMeter(hand) ? { size: 5 } : { size: 3, title: gettext("Side bet") };
  celebrate({ ...win, cents, cards });
  if (!isFromTheMeter(hand)) return;
  remember(HEARD, { ownCents: cents });
  offerToTellTheTable(hand);
}

/** Let the winner of a jackpot that is still news give their name. */
function offerToTellTheTable(hand) {
  const offer = { label: gettext("Tell the table"), run: () => askForAName(hand) };
  fill(byId("suggestion"), gettext("You won the jackpot. Tell the table your name?"), offer);
}

function askForAName(hand) {
  const [dialog, form] = [byId("winner-dialog"), byId("winner-form")];
  form.onsubmit = async (event) => {
    event.preventDefault();
    try {
      const body = { name: form.elements.name.value };
      const { name } = await request(`hands/${hand.id}/name-the-winner/`, { body });
      dialog.close();
      fill(byId("suggestion"), null);
      notify(gettext("The table is told that %(name)s has won.", { name }));
    } catch (problem) {
      setText(byId("winner-error"), problem.errors?.name?.[0] ?? problem.message);
    }
  };
  showCurrentName(form);
  dialog.showModal();
}

function showNews(win) {
  // Translators: The subject of "Jackpot! %(name)s has won…", when the winner gave no name.
  const name = win.name ? `\u2068${win.name}\u2069` : gettext("A player");
  const values = { name, prize: dollars(win.payout_cents) };
  const news =
    win.category === "royal_flush"
      ? gettext("Jackpot! %(name)s has won %(prize)s with a royal flush.", values)
      : gettext("Jackpot! %(name)s has won %(prize)s with a straight flush.", values);
  fill(byId("news"), news);
  fade(byId("news"), NEWS_MS);
}
