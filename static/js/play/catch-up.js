/** Find what has happened at a seat since this page last knew, and whether the site explains it. */

import { gettext } from "../i18n.js";

const WARNINGS = {
  commitment: gettext(
    "Warning: the site changed its commitment, and no hand of yours accounts for it.",
  ),
  hand: gettext("Warning: your open hand has gone, and the site has no record of how it ended."),
};

/**
 * Ask the server for the seat, and compare it with what the page last knew.
 * `known` has `commitment`, `reissuedAt`, `openHandId` and `isBetting`. The answer has the `seat`,
 * the `hand` to show, any other hand that has `ended` unseen, and an `alarm` or a `notice`.
 */
export async function catchUp(ask, game, known) {
  const seat = await ask(`games/${game}/`);
  const newest = async (filter) => (await ask(`hands/?${filter}`)).results[0];

  const isReplaced = Boolean(known.commitment) && known.commitment !== seat.commitment;
  const wasPlayed = isReplaced && Boolean(await newest(`commitment=${known.commitment}`));
  const hasEnded = Boolean(known.openHandId) && known.openHandId !== seat.open_hand?.id;
  const ended = hasEnded ? await ask(`hands/${known.openHandId}/`).catch(unlessNotFound) : null;
  const hand = seat.open_hand ?? (wasPlayed ? await newest(`game=${game}`) : ended);

  const news = { seat, hand, ended };
  if (hasEnded && (!ended || ended.state === "open")) return { ...news, alarm: WARNINGS.hand };
  if (isReplaced && !wasPlayed) {
    if (seat.reissued_at === (known.reissuedAt ?? null))
      return { ...news, alarm: WARNINGS.commitment };
    return {
      ...news,
      notice: gettext("The house has issued new commitments, as it does after maintenance."),
    };
  }
  if (known.isBetting && !isReplaced) {
    return {
      ...news,
      notice: gettext("Your last bet did not reach the casino, so nothing was taken."),
    };
  }
  return news;
}

function unlessNotFound(error) {
  if (error.code !== "not_found") throw error;
}
