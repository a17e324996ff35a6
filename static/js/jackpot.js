/** Follow the jackpot's meter, for as long as the page is in view. */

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
