import { cardName, isJoker, shortName } from "../cards.js";
import { setText } from "../dom.js";
import { GAME } from "../game.js";
import { gettext, pgettext } from "../i18n.js";
import { paced } from "./pace.js";

export const TURN_MS = 200;

/** A place for one card, which turns over. */
export class Spot {
  static within(container) {
    return Array.from(container.querySelectorAll(".spot"), (root) => new Spot(root));
  }

  constructor(root) {
    this.root = root;
    this.face = root.querySelector(".face");
  }

  /**
   * Show `card` face up, or a card's back if there is none.
   * A wild card's `standIn` is noted at its foot. With `isEmpty`, no card is there.
   */
  show(
    card,
    {
      isHeld = false,
      standIn = null,
      dimmed = false,
      isEmpty = false,
      isAdvised = false,
      isMarked = Boolean(isHeld || standIn),
    } = {},
  ) {
    if (card && card !== this.face.dataset.card) {
      this.face.dataset.card = card;
      const [full, largeIndex] = this.face.children;
      full.setAttribute("href", `${document.body.dataset.deck}#${card}`);
      largeIndex.setAttribute("href", `${document.body.dataset.deck}#large-${card}`);
    }
    this.root.style.setProperty("--turn", `${paced(TURN_MS)}ms`);
    this.root.classList.toggle("up", Boolean(card));
    const isWild = Boolean(card) && !isJoker(card) && Boolean(GAME.wildCards?.includes(card));
    this.root.classList.toggle("wild", isWild);
    this.root.classList.toggle("empty", isEmpty);
    this.root.classList.toggle("dimmed", dimmed);
    this.root.classList.toggle("marked", isMarked);
    this.root.classList.toggle("advised", isAdvised);
    // Translators: Stamped across a card, which has room for about eight letters.
    setText(this.root.querySelector(".tag"), isHeld ? pgettext("on a card", "Held") : "");
    // Translators: What a wild card stands for: "as K♠".
    const note = standIn && pgettext("on a card", "as %(card)s", { card: shortName(standIn) });
    setText(this.root.querySelector(".note"), note ?? "");
    const words = [
      card ? cardName(card) : isEmpty ? gettext("no card") : gettext("face down"),
      isWild && pgettext("spoken after a card", "wild"),
      isHeld && pgettext("spoken after a card", "held"),
      // Translators: The card is "king of spades". Leave out an article that would have to agree.
      standIn && pgettext("spoken after a card", "as the %(card)s", { card: cardName(standIn) }),
    ];
    this.root.setAttribute("aria-label", words.filter(Boolean).join(", "));
  }
}
