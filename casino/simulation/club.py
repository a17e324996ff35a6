"""A club's life among simulated players, through the same code as a real one's."""

import secrets
from datetime import time, timedelta

from django.db.models import Sum
from django.utils import timezone

from accounts.events import Actor
from accounts.models import User
from accounts.services import branding, credentials, invitations, names
from core import gaming_day
from games.coach.grading import TO_GRADE
from games.engine import CARIBBEAN_STUD
from games.questions import services as questions
from games.tables.services import seating
from games.tournaments import series
from games.tournaments import services as tournament_services
from games.tournaments.models import Tournament

HOUSE = Actor(reason="casino simulate")
NOTICES = {
    "announcement": "This is a demonstration. Every other player in it is simulated.",
    "contact": "club@example.org",
    "privacy_notice": "A real club says here what it keeps about its members, and for how long.",
    "imprint": "A real club says here who is responsible for the site.",
}


def name_the_players() -> None:
    """Give each a display name. Two in three choose to be named in the club."""
    for number, player in enumerate(_players(), start=1):
        choose = names.show_in_the_club if number % 3 else names.rename
        choose(player.pk, player.username.replace("-", " ").capitalize())


def simulate() -> str:
    """Fill the club, and say how to sign in as one of its members."""
    players = _players()
    branding.change_notices(HOUSE, NOTICES)
    _invite(players[-3:])
    _plan_a_weekly_tournament(players[:5])
    _list_a_table(players[:2])
    _ask_about_hands(players[:2])
    TO_GRADE.catch_up()  # for the rare hands of the last minutes
    password = secrets.token_hex(6)
    credentials.set_password(players[0], password)
    return (
        f"To see a member's trophies, sign in as {players[0].username} with the password {password}"
    )


def _players() -> list[User]:
    """Give the players, the keenest first."""
    players = User.objects.filter(is_simulated=True)
    return list(players.annotate(played=Sum("totals__hands", default=0)).order_by("-played", "pk"))


def _invite(players: list[User]) -> None:
    token = invitations.make_link(HOUSE, 30, invitations.USUAL_DAYS, "A simulated evening")
    if invitation := invitations.usable(token):
        for player in players:
            invitations.take_a_place(invitation, player.username, [], player)
    User.objects.filter(pk__in=[each.pk for each in players]).update(last_login=timezone.now())


def _plan_a_weekly_tournament(entrants: list[User]) -> None:
    tournament = Tournament(
        name="A simulated weekly Stud night",
        game=CARIBBEAN_STUD.slug,
        unit_cents=1_00,
        units=1,
        hands=25,
        minutes=120,
        starts_at=gaming_day.moment(gaming_day.today() + timedelta(days=1), time(19)),
        prizes_cents=[50_00],
        is_listed=True,
    )
    series.begin(HOUSE, tournament)
    for player in entrants:
        tournament_services.enter(tournament, player.pk)


def _list_a_table(players: list[User]) -> None:
    host, *others = players
    table, _ = seating.open_table(host.pk)
    for player in others:
        seating.take_a_seat(table.code, player.pk)
    seating.set_listed(table.code, host.pk, True)


def _ask_about_hands(players: list[User]) -> None:
    """Ask a question each, and answer all but the last."""
    for player in players:
        if hand := player.hands.order_by("dealt_at").last():
            questions.ask(hand, "Was this hand paid correctly?")
            if player is not players[-1]:
                questions.answer(HOUSE, hand.questions.get(), "Yes. It matches the pay table.")
