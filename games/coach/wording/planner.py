"""What a player is told by the planner: its limits, and the figure that a game is quoted by."""

from django.utils.translation import gettext_lazy as _

from games.odds.planner import MOST_LINES_PLAYED, Limit

_LIMITS = {
    Limit.HANDS: _("A sitting is at most %(most)s hands, counting each line."),
    Limit.PRIZES: _("This table's prizes are too large, or too uneven, to plan a sitting with."),
    Limit.PRIZES_FOR_THE_LENGTH: _(
        "With prizes this large, or this uneven, plan a shorter sitting."
    ),
}
_FIGURES = {"return": _("Return"), "house_edge": _("House edge")}


def explain_limit(limit: Limit) -> str:
    return _LIMITS[limit] % {"most": f"{MOST_LINES_PLAYED:,}"}


def name_figure(figure: str) -> str:
    return str(_FIGURES[figure])
