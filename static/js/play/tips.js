/** The hints that lead through a first hand. They point at a control, and never get in its way. */

import { byId } from "../dom.js";
import { GAME } from "../game.js";
import { playerKey, recall, remember } from "../storage.js";

const NUDGE_MS = 4000;
const MARGIN = 6;
const PASSED = playerKey(`tips:${GAME.kind}`);

/**
 * A tip has `text` and `at`, the id of what it points at. It sits above that, unless `isBelow`.
 * Each of a game's tips also has `isDue`, which says whether the game is waiting for that step.
 */
export class Tips {
  #nudge = null;
  #nudgeTimer = 0;

  constructor(seat, tips) {
    Object.assign(this, { seat, tips });
    addEventListener("resize", () => this.follow());
  }

  /** Show the tip that the game's state calls for. Call this after every redraw. */
  follow() {
    const { lastBet, isOpen, payTable, busy } = this.seat;
    if (!payTable || (byId("notice").dataset.barred && !isOpen)) return show(null);
    const due = busy ? -1 : this.tips.findLastIndex((tip) => tip.isDue());
    const hasPlayed = Boolean(lastBet) && !isOpen;
    const passed = Math.max(recall(PASSED, 0), hasPlayed ? this.tips.length : due);
    if (passed !== recall(PASSED, 0)) remember(PASSED, passed);
    if (busy || !this.#nudge?.isDue()) this.#nudge = null;
    show(this.#nudge ?? (due >= passed ? this.tips[due] : null));
  }

  /** Show `tip` for a moment whenever `button` is pressed while the tip is due. */
  nudgeOn(button, tip) {
    button.addEventListener("click", () => {
      if (this.seat.busy || !tip.isDue()) return;
      const setNudge = (nudge) => {
        this.#nudge = nudge;
        this.follow();
      };
      clearTimeout(this.#nudgeTimer);
      this.#nudgeTimer = setTimeout(() => setNudge(null), NUDGE_MS);
      setNudge(tip);
    });
  }
}

function show(tip) {
  const [bubble, target] = [byId("tip"), tip && byId(tip.at)];
  const text = tip?.text() ?? "";
  // Screen readers read each write, so only a change is written.
  if (bubble.textContent !== text) bubble.textContent = text;
  for (const old of document.querySelectorAll(".pointed-at")) {
    if (old !== target) old.classList.remove("pointed-at");
  }
  if (!tip) return;
  target.classList.add("pointed-at");
  bubble.classList.toggle("below", Boolean(tip.isBelow));
  const [stage, box] = [bubble.parentElement, target].map((each) => each.getBoundingClientRect());
  const middle = box.left + box.width / 2 - stage.left;
  const furthest = stage.width - bubble.offsetWidth - MARGIN;
  const left = Math.max(MARGIN, Math.min(middle - bubble.offsetWidth / 2, furthest));
  bubble.style.left = `${left}px`;
  bubble.style.top = `${(tip.isBelow ? box.bottom : box.top) - stage.top}px`;
  bubble.style.setProperty("--arrow", `${middle - left}px`);
}
