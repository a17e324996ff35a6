"""Which hands count: an entrant's first at the game and bet, after entering and while it runs."""

from datetime import timedelta

from django.db.models import F, QuerySet, Window
from django.db.models.functions import RowNumber
from django.utils import timezone

from accounts.refusals import Refusal
from games.models import Hand, State
from games.tournaments.models import Entry, Stage, Tournament


class CoachIsOff(Refusal):
    code = "coach_off"

    def __init__(self) -> None:
        super().__init__(
            "Your open hand counts in a tournament, so the coach is off until you have played it."
        )


def at_the_bet(tournament: Tournament) -> QuerySet[Hand]:
    """Give the hands that entrants were dealt at the bet, after entering and while it ran."""
    if not (tournament.starts_at and tournament.ends_at):
        return Hand.objects.none()
    return Hand.objects.filter(
        player__entries__tournament=tournament,
        player__entries__removed_for="",
        dealt_at__gte=F("player__entries__entered_at"),
    ).filter(
        dealt_at__gte=tournament.starts_at,
        dealt_at__lt=tournament.ends_at,
        game=tournament.game,
        lines=tournament.lines,
        **tournament.wager._asdict(),
    )


def counted_hands(tournament: Tournament) -> QuerySet[Hand]:
    number = Window(RowNumber(), partition_by="player", order_by=["dealt_at", "id"])
    first = at_the_bet(tournament).alias(number=number).filter(number__lte=tournament.hands)
    return Hand.objects.filter(pk__in=first.values("pk"))


def hands_of(entry: Entry) -> QuerySet[Hand]:
    """Give an entrant's hands that count, in the order dealt."""
    own = at_the_bet(entry.tournament).filter(player_id=entry.player_id)
    return own.order_by("dealt_at", "id")[: entry.tournament.hands]


def current_entries(player_id: int) -> QuerySet[Entry]:
    """Give a player's entries in tournaments that have not ended, in the order that they start."""
    entries = Entry.objects.filter(
        player_id=player_id, removed_for="", tournament__in=Tournament.objects.not_ended()
    )
    soonest = F("tournament__starts_at").asc(nulls_last=True)
    return entries.select_related("tournament").order_by(soonest, "entered_at")


def latest_ended(player_id: int) -> QuerySet[Entry]:
    """Give a player's entries in the last three tournaments to have ended, within a month."""
    now = timezone.now()
    ended = Entry.objects.filter(
        player_id=player_id, tournament__ends_at__range=(now - timedelta(days=30), now)
    )
    return ended.select_related("tournament").order_by("-tournament__ends_at")[:3]


def entry_to_show(player_id: int, game: str) -> Entry | None:
    """Give the entry that a game's page follows: one with hands to play now, if there is any."""

    def rank(entry: Entry) -> int:
        tournament = entry.tournament
        if tournament.stage is Stage.WAITING:
            return 3 if tournament.starts_at else 1  # one without a time may start at any moment
        states = hands_of(entry).values_list("state", flat=True)
        return 0 if len(states) < tournament.hands or State.OPEN in states else 2

    return min(current_entries(player_id).filter(tournament__game=game), key=rank, default=None)


def check_the_coach_is_on(player_id: int, game: str) -> None:
    """Refuse advice at a game while the player's open hand there counts."""
    for entry in current_entries(player_id).filter(tournament__game=game):
        is_running = entry.tournament.stage is Stage.RUNNING
        if is_running and State.OPEN in hands_of(entry).values_list("state", flat=True):
            raise CoachIsOff
