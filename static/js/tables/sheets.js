/** The table's sheets: inviting friends, reactions, a name, leaving, and the host's say. */

import { byId, setEnabled, setText } from "../dom.js";
import { GAME } from "../game.js";
import { gettext, pgettext } from "../i18n.js";
import { offerToPassOn } from "../passing-on.js";
import { showCurrentName } from "../play/name-box.js";
import { goesAhead } from "../play/second-thought.js";
import { drawSheet } from "./seats.js";
import { named } from "./words.js";

export function setUpSheets(seat) {
  offerToPassOn((url) => ({ text: gettext("Play Caribbean Stud with me."), url }));
  if (location.hash === "#invite") byId("invite-dialog").showModal();
  history.replaceState(null, "", location.pathname);
  document.addEventListener("click", ({ target }) => {
    if (!target.closest("[data-opens=table-dialog]") || !seat.shown) return;
    drawSheet(seat.shown);
    byId("listed").checked = seat.shown.is_listed;
    setText(byId("name-answer"), "");
    showCurrentName(byId("name-form"));
  });

  for (const button of byId("reactions").children) button.onclick = () => react(seat, button);
  for (const button of byId("standings").querySelectorAll("button"))
    button.onclick = () => sendAway(seat, { ...button.dataset });
  byId("listed").onclick = async ({ target }) => {
    const body = { is_listed: target.checked };
    await seat.step(() => seat.post("listing/", body));
    target.checked = seat.newest.is_listed;
  };
  byId("name-form").onsubmit = (event) => {
    event.preventDefault();
    rename(seat, event.target.elements.name.value);
  };
  byId("leave").onclick = () => leave(seat);
}

function react(seat, button) {
  if (button.ariaDisabled === "true") return;
  const enableAll = (isOn) => {
    for (const each of byId("reactions").children) setEnabled(each, isOn);
  };
  byId("reactions-dialog").close();
  enableAll(false);
  // A reaction that is refused is not worth a message.
  const sent = seat.post("reactions/", { reaction: button.value }).catch(() => {});
  sent.then(() => setTimeout(() => enableAll(true), 1000 * GAME.table.secondsBetweenReactions));
}

async function sendAway(seat, player) {
  const title = gettext("Send %(name)s away?", { name: named(player) });
  const question = {
    title,
    text: gettext("They cannot sit at this table again."),
    yes: gettext("Send away"),
  };
  if (await goesAhead({ ...question, isAlwaysAsked: true }))
    await seat.step(() => seat.post("send-away/", { id: Number(player.id) }));
}

async function rename(seat, name) {
  try {
    await seat.post("seats/", { name });
    byId("own-name").defaultValue = name;
    setText(byId("name-answer"), gettext("Saved."));
  } catch (problem) {
    setText(byId("name-answer"), problem.errors?.name?.[0] ?? problem.message);
  }
}

async function leave(seat) {
  const text = gettext(
    "When its time is up, the house makes the best play that your balance covers.",
  );
  const question = {
    title: gettext("Your hand is still open."),
    text,
    yes: pgettext("a table", "Leave"),
    isAlwaysAsked: true,
  };
  if (!(await goesAhead(seat.isOpen && !seat.decision && question))) return;
  if (await seat.step(() => seat.post("leave/"))) location.assign("/");
}
