"""The reasons for refusing a step at a table, and for leaving a seat out of a round."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.refusals import Refusal, TooOften


class NoSuchTable(Refusal):
    code = "not_found"

    def __init__(self) -> None:
        super().__init__(_("There is no table with this code. Check the link."))


class TableFull(Refusal):
    code = "table_full"

    def __init__(self) -> None:
        super().__init__(_("All six seats are taken. You can watch until one is free."))


class SentAway(Refusal):
    code = "sent_away"

    def __init__(self) -> None:
        super().__init__(_("Whoever opened this table has sent you away, so you cannot sit here."))


class NotSeated(Refusal):
    code = "not_seated"

    def __init__(self) -> None:
        super().__init__(_("You have no seat at this table. Take one first."))


class NotTheHost(Refusal):
    code = "not_the_host"

    def __init__(self) -> None:
        super().__init__(_("Only whoever opened this table can do that."))


class AntesOpen(Refusal):
    code = "antes_open"

    def __init__(self) -> None:
        super().__init__(_("Antes are still open. Keep your seed until every hash is shown."))


class TooLate(Refusal):
    code = "stale_commitment"

    def __init__(self, current: str) -> None:
        super().__init__(_("That came too late for its round."), commitment=current)


class TooSoon(TooOften):
    def __init__(self, seconds_to_wait: float) -> None:
        super().__init__(_("Wait a moment before your next reaction."), seconds_to_wait)


# A seat is left out with the code that a bet alone would have been refused with, or the first here.
WHY_LEFT_OUT = {
    "seed_missing": gettext_lazy("Your seed did not reach the table in time."),
    "insufficient_funds": gettext_lazy("Your balance no longer covered the ante and its bet."),
    "limit_reached": gettext_lazy("That hand could have taken you past your daily loss limit."),
    "timed_out": gettext_lazy("You had begun a time-out."),
    "suspended": gettext_lazy("Your account was suspended."),
    "hand_open": gettext_lazy("You had another hand of Caribbean Stud open."),
    "side_bet_closed": gettext_lazy("The side bet had closed."),
}
WAS_REFUSED = gettext_lazy("Your bet could no longer be taken.")  # for any other code
# A whole round is called off for one of these.
WHY_CALLED_OFF = {
    "game_closed": gettext_lazy("Caribbean Stud was closed."),
    "new_pay_table": gettext_lazy("The pay table has changed."),
    "new_side_terms": gettext_lazy("The side bet’s terms have changed."),
    "new_shuffle": gettext_lazy("The site now deals a new version of the shuffle."),
    "reissued": gettext_lazy("The house has issued new commitments, as it does after maintenance."),
    "all_left_out": gettext_lazy("Every seat was left out."),
}
