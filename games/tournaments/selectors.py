"""Reading tournaments: which hands count in one, and which entries a player has.

An entrant's turns are their first hands at its game and bet, dealt while they are in it and it
runs. A turn counts if it is settled before the end, or still can be. The API, the pages, the
standings and the audit all ask here.
"""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime, timedelta
from functools import lru_cache
from typing import Any

from django.db import connection
from django.db.models import Count, F, Q, QuerySet
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.refusals import Refusal
from core.bulk import UUIDText
from core.microseconds import from_microseconds
from games.models import Hand, State
from games.stored_rows import HandRow
from games.tournaments.models import MOST_ENTRANTS, Entry, Stage, Tournament

FOLLOWED_AFTER_THE_END = timedelta(hours=1)


class CoachIsOff(Refusal):
    code = "coach_off"

    def __init__(self) -> None:
        super().__init__(
            _(
                "Your open hand counts in a tournament, "
                "so the coach is off until you have played it."
            )
        )


def get_tournament_or_404(code: str) -> Tournament:
    return get_object_or_404(Tournament, code=code.lower())


def listed_tournaments() -> QuerySet[Tournament]:
    """Give the listed tournaments that have not ended, the soonest first."""
    listed = Tournament.objects.not_ended().filter(is_listed=True)
    counted = listed.annotate(entrants=Count("entries", Q(entries__removed_for="")))
    return counted.order_by(F("starts_at").asc(nulls_last=True), "pk")


def waiting_for_the_host() -> QuerySet[Tournament]:
    """Give the ended tournaments that have entrants, and no confirmed standings."""
    ended = Tournament.objects.filter(ends_at__lte=timezone.now(), confirmed_at=None)
    return ended.filter(pk__in=Entry.objects.filter(removed_for="").values("tournament"))


def at_the_bet(tournament: Tournament) -> QuerySet[Hand]:
    """Give the hands that entrants were dealt at the bet, alone, while they were in and it ran."""
    if not (tournament.starts_at and tournament.ends_at):
        return Hand.objects.none()
    return Hand.objects.filter(
        Q(player__entries__departure=None)
        | Q(dealt_at__lt=F("player__entries__departure__left_at")),
        player__entries__tournament=tournament,
        player__entries__removed_for="",
        dealt_at__gte=F("player__entries__entered_at"),
    ).filter(
        dealt_at__gte=tournament.starts_at,
        dealt_at__lt=tournament.ends_at,
        game=tournament.game,
        lines=tournament.lines,
        unit_cents=tournament.unit_cents,
        units=tournament.units,
        seat=None,
    )


def turns_of(entry: Entry) -> QuerySet[Hand]:
    """Give an entrant's turns, in the order dealt."""
    own = at_the_bet(entry.tournament).filter(player_id=entry.player_id)
    return own.order_by("dealt_at", "id")[: entry.tournament.hands]


def settled_in_time(tournament: Tournament) -> Q:
    """Match the turns that score."""
    return Q(state=State.SETTLED, ended_at__lt=tournament.ends_at or tournament.made_at)


def counted_hands(entry: Entry) -> QuerySet[Hand]:
    """Give an entrant's hands that count: those that scored, and an open one that still can."""
    counts = settled_in_time(entry.tournament)
    if not entry.tournament.has_ended:
        counts |= Q(state=State.OPEN)
    return Hand.objects.filter(counts, pk__in=turns_of(entry).values("pk"))


def where_hands_count(hands: Sequence[HandRow]) -> dict[str, list[str]]:
    """Give the codes of the tournaments that each hand counts in, by the hand's id.

    The `hands` are all one player's. It takes a query for each tournament of theirs that was
    running when they were dealt. A hand that counts nowhere is left out.
    """
    dealt, games = [hand.dealt_at for hand in hands], {hand.record.game for hand in hands}
    since, until = from_microseconds(min(dealt)), from_microseconds(max(dealt))
    codes = defaultdict(list)
    for entry in _entries_running(hands[0].player_id, games, since, until):
        for hand_id in _counted_ids(entry):
            codes[hand_id].append(entry.tournament.code)
    return dict(codes)


def entries_counting(hand: Hand) -> list[Entry]:
    """Give the entries that a hand counts for, each with its score if it has one."""
    running = _entries_running(hand.player_id, {hand.game}, hand.dealt_at, hand.dealt_at)
    return [each for each in running.select_related("score") if str(hand.pk) in _counted_ids(each)]


def _entries_running(
    player_id: int, games: set[str], since: datetime, until: datetime
) -> QuerySet[Entry]:
    running = _entries(player_id).filter(
        tournament__game__in=games, tournament__starts_at__lte=until, tournament__ends_at__gt=since
    )
    return running.order_by("pk")


def _counted_ids(entry: Entry) -> list[str]:
    tournament = entry.tournament
    times = tournament.starts_at, tournament.ends_at, tournament.has_ended
    with connection.cursor() as cursor:
        cursor.execute(*_statement_for(entry, (entry.player_id, tournament.code, *times)))
        return [hand_id for (hand_id,) in cursor.fetchall()]


@lru_cache(maxsize=2 * MOST_ENTRANTS)
def _statement_for(entry: Entry, _depends_on: tuple[object, ...]) -> tuple[str, tuple[Any, ...]]:
    """Give the SQL of `counted_hands`. Cached, as building it would double the time of a deal."""
    return counted_hands(entry).values_list(UUIDText("id")).query.sql_with_params()


def hands_left(entry: Entry) -> int:
    """Give the number of turns that an entrant can still be dealt."""
    if entry.has_left or entry.removed_for or entry.tournament.has_ended:
        return 0
    return entry.tournament.hands - turns_of(entry).count()


def has_an_open_hand(entry: Entry) -> bool:
    return counted_hands(entry).filter(state=State.OPEN).exists()


def _entries(player_id: int) -> QuerySet[Entry]:
    entries = Entry.objects.filter(player_id=player_id, removed_for="")
    return entries.select_related("tournament", "departure")


def current_entries(player_id: int) -> QuerySet[Entry]:
    """Give a player's entries in tournaments that have not ended, even those that they have left.

    The one that they chose last comes first. Any that they never chose are in order of starting.
    """
    entries = _entries(player_id).filter(tournament__in=Tournament.objects.not_ended())
    soonest = F("tournament__starts_at").asc(nulls_last=True)
    return entries.order_by(F("chosen_at").desc(nulls_last=True), soonest, "entered_at")


def latest_ended(player_id: int) -> QuerySet[Entry]:
    """Give a player's entries in the last three tournaments to have ended, within a month."""
    now = timezone.now()
    ended = _entries(player_id).filter(tournament__ends_at__range=(now - timedelta(days=30), now))
    return ended.select_related("result").order_by("-tournament__ends_at", "-pk")[:3]


def entry_to_show(player_id: int, game: str) -> Entry | None:
    """Give the entry that a game's page follows: the last chosen of those with a hand to play.

    With none, it follows one whose result the player is waiting for, or has just had.
    """
    current = current_entries(player_id).filter(tournament__game=game)
    if to_play := [each for each in current if hands_left(each) or has_an_open_hand(each)]:
        chosen = to_play[0]
        if chosen.tournament.stage is Stage.RUNNING:
            return chosen
        return next((each for each in to_play if _started_since(each, chosen)), chosen)
    recent = _entries(player_id).filter(
        tournament__game=game, tournament__ends_at__gt=timezone.now() - FOLLOWED_AFTER_THE_END
    )
    return recent.filter(departure=None).order_by("-tournament__ends_at", "-pk").first()


def _started_since(entry: Entry, chosen: Entry) -> bool:
    """Say whether an entry's tournament has begun to run since the player chose another."""
    was_running = chosen.chosen_at and entry.tournament.stage_at(chosen.chosen_at) is Stage.RUNNING
    return entry.tournament.stage is Stage.RUNNING and not was_running


def check_the_coach_is_on(player_id: int, game: str) -> None:
    """Refuse advice at a game while the player's open hand there counts."""
    if any(map(has_an_open_hand, current_entries(player_id).filter(tournament__game=game))):
        raise CoachIsOff
