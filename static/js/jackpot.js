/** Follow the jackpot's meter, for as long as the page is in view. */

import { percent } from "./i18n.js";

/** Give the side bet's return in hundredths of a percent. The API has it as "1,039.16%". */
const basisPoints = (jackpot) => Number(jackpot.percent.replace(/\D/g, ""));

export const exactReturn = (jackpot) => percent(basisPoints(jackpot) / 10_000, 2);
export const roughReturn = (jackpot) => percent(Math.floor(basisPoints(jackpot) / 100) / 100);

/** Call `onNews` with each reading. This gives a function that asks again at once. */
export function watchTheJackpot(onNews, everyMs = 4000) {
  let [timer, asked] = [0, 0];
  async function ask() {
    clearTimeout(timer);
    if (document.hidden) return;
    const turn = ++asked;
    // A reading that fails is not worth a message. The next one will do.
    const signal = AbortSignal.timeout(10_000);
    const jackpot = await fetch("/api/v1/games/caribbean-stud/jackpot/", { signal })
      .then((answer) => answer.ok && answer.json())
      .catch(() => null);
    if (turn !== asked) return;
    timer = setTimeout(ask, everyMs);
    if (jackpot) onNews(jackpot);
  }
  document.addEventListener("visibilitychange", ask);
  ask();
  return ask;
}
