"""What tournaments answer to `accounts.signals` and `games.signals`."""

from typing import Any

from django.dispatch import receiver
from django.http import HttpRequest

from accounts import signals
from accounts.models import User
from games.models import Hand
from games.signals import entrant_played
from games.tournaments import scores
from games.tournaments.models import Tournament
from games.tournaments.standings import RESULT_FIELDS

ADMITTED_BY = "admitted_by"  # the cookie with a tournament whose link stands for the sign-up code


@receiver(signals.admitting)
def is_admitted(request: HttpRequest, **_: Any) -> bool:
    admitting = Tournament.objects.not_ended().filter(waives_the_code=True)
    return request.COOKIES.get(ADMITTED_BY) in admitting.values_list("code", flat=True)


@receiver([signals.closing, signals.name_cleared])
def forget_final_names(player: User, **_: Any) -> None:
    player.entries.update(final_name="")


@receiver(signals.gathering_personal_data)
def personal_data(player: User, **_: Any) -> dict[str, Any]:
    of_an_entry = ("entered_at", "chosen_at", "departure__left_at", "removed_for", "final_name")
    of_its_result = (f"result__{name}" for name in RESULT_FIELDS)
    return {
        "tournaments": [player.entries.values("tournament__name", *of_an_entry, *of_its_result)]
    }


@receiver(entrant_played)
def keep_the_scores_up(hand: Hand, **_: Any) -> list[str]:
    return scores.keep_up(hand)
