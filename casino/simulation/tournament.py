"""A finished tournament among simulated players, through the same code as a real one."""

from random import Random

from django.utils import timezone

from accounts.events import Actor
from accounts.models import User
from games import bet_checks, play
from games.engine import DOUBLE_JOKER, Wager
from games.solver import SOLVERS
from games.tournaments import board, prizes
from games.tournaments import services as tournament_services
from games.tournaments.models import Tournament

RULES, WAGER, ENTRANTS, HANDS = DOUBLE_JOKER, Wager(25, 5), 12, 25


def simulate(chance: Random) -> Tournament:
    host = Actor(reason="casino simulate")
    tournament = Tournament(
        name="A simulated club night",
        game=RULES.slug,
        hands=HANDS,
        minutes=120,
        starts_at=timezone.now(),
        prizes_cents=[100_00, 50_00, 25_00],
    )
    tournament.wager = WAGER
    tournament_services.create(host, tournament)
    players = User.objects.filter(is_simulated=True, wallet__balance_cents__gte=HANDS * WAGER.cents)
    for player in players.order_by("pk")[:ENTRANTS]:
        tournament_services.enter(tournament, player.pk)
        carelessness = chance.uniform(0, 0.3)
        for _ in range(HANDS):
            _play_a_hand(player.pk, chance, is_careless=chance.random() < carelessness)
    tournament_services.end(host, tournament)
    tournament.refresh_from_db()
    prizes.confirm_and_pay(
        host, tournament, prizes.fingerprint(board.work_out(tournament, {}).rows)
    )
    return tournament


def _play_a_hand(player_id: int, chance: Random, is_careless: bool) -> None:
    seat = play.get_or_create_seat(player_id, RULES)
    bet = bet_checks.Bet(seat.commitment, chance.randbytes(16).hex(), WAGER)
    hand = play.deal(player_id, RULES, bet).hand
    choices = SOLVERS[RULES.slug].advise(hand.visible_cards, hand.pay_table.read()).choices
    play.decide(player_id, hand.id, choices[is_careless].decision)
