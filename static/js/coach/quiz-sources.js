/** Where the quiz board's hands come from: a quiz that the site keeps, or hard hands for anyone. */

import { byId } from "../dom.js";
import { GAME } from "../game.js";
import { gettext } from "../i18n.js";
import { load } from "../loading.js";
import { recall, remember } from "../storage.js";
import { choiceFor, isBest } from "./advice.js";

/** A quiz that is kept with the account. Posting `body` to `path` begins it, or goes on with it. */
export function keptQuiz(path, body, finish) {
  let quiz;
  const refusals = {
    not_signed_in: gettext("You are signed out. Sign in again to go on."),
    ...(GAME.machine && {
      not_found: gettext("This has ended, as a machine that it needs has been removed."),
    }),
  };
  return {
    finish,
    async begin() {
      quiz = await load(byId("grade"), path, { body, refusals });
      return quiz;
    },
    async answer({ number }, decision) {
      const options = { body: { number, decision }, refusals };
      const marked = await load(byId("grade"), `quizzes/${quiz.id}/answers/`, options);
      quiz = marked.quiz;
      return marked;
    },
    next: () => quiz,
  };
}

/** Hard hands for a visitor, whose score only this browser keeps. */
export function hardHands() {
  const key = `practice:${GAME.slug}`;
  const score = () => recall(key, { tried: 0, right: 0 });
  let advice;
  async function next() {
    advice = await load(byId("grade"), `games/${GAME.slug}/practice/?reasons=true`);
    return { ...score(), question: advice };
  }
  function answer(_question, decision) {
    const { tried, right } = score();
    remember(key, { tried: tried + 1, right: right + isBest(advice, choiceFor(advice, decision)) });
    return { decision, advice, quiz: score() };
  }
  return { begin: next, next, answer };
}
