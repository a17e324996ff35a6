"""A player's steps in a round: the ante, the seed and the decision. Each is safe to repeat."""

from collections.abc import Iterable
from typing import Any
from uuid import UUID

from django.utils import timezone

from accounts import ledger
from games import play
from games.bet_checks import Bet
from games.engine import CARIBBEAN_STUD, IllegalWager
from games.engine.phrases import gettext_noop
from games.engine.shared_deal import hash_of
from games.jackpot.models import Meter
from games.models import Hand
from games.refusals import HandSettled
from games.tables.models import NO_ANTE, Place, Stage, Table, hands_of_the_round
from games.tables.refusals import AntesOpen, NoSuchTable, NotSeated, TooLate
from games.tables.services import stages


def seat_of(seated: Iterable[Place], player_id: int) -> Place:
    for place in seated:
        if place.player_id == player_id:
            return place
    raise NotSeated


def put_up_ante(code: str, player_id: int, bet: Bet, seed_hash: str) -> None:
    """Put up an ante, or change it. No money moves, and the bet has no client seed yet."""
    with stages.changing(code=code) as table:
        if (table.stage, table.commitment) != (Stage.ANTES, bet.commitment):
            if not _was_put_up(table, player_id, bet, seed_hash):
                raise TooLate(table.commitment)
            return
        seated = list(table.seated())
        place, wallet = seat_of(seated, player_id), ledger.lock(player_id)
        game, meter = stages.stud(), Meter.objects.get()
        stages.check_ante(wallet, game, meter, play.open_hands(player_id), bet)
        place.ante_cents, place.side_bet = bet.wager.unit_cents, bet.wager.side_bet
        place.seed_hash, place.refusal = seed_hash, ""
        place.missed_rounds, place.active_at = 0, timezone.now()
        place.save()
        if not table.closes_at:
            table.terms = stages.terms_in_force(game, meter)
            table.start_the_clock()
        stages.move_on_if_all_have_acted(table, seated)


def _was_put_up(table: Table, player_id: int, bet: Bet, seed_hash: str) -> bool:
    """Say whether this very ante got in before its round's antes closed."""
    if hand := _hand_dealt(player_id, bet.commitment):
        return (hand.wager, hash_of(hand.client_seed)) == (bet.wager, seed_hash)
    place = table.places.filter(player=player_id, seed_hash=seed_hash).first()
    return bool(place and (table.commitment, place.wager) == (bet.commitment, bet.wager))


def _hand_dealt(player_id: int, commitment: str) -> Hand | None:
    hands = hands_of_the_round(commitment)
    return next((hand for hand in hands if hand.player_id == player_id and hand.seat), None)


def withdraw_ante(code: str, player_id: int, commitment: str) -> None:
    with stages.changing(code=code) as table:
        place = seat_of(table.seated(), player_id)
        if (table.stage, table.commitment) == (Stage.ANTES, commitment):
            table.places.filter(pk=place.pk).update(**NO_ANTE, missed_rounds=0)
        elif table.commitment != commitment or str(place.seat) in table.seed_hashes:
            raise TooLate(table.commitment)


def send_seed(code: str, player_id: int, commitment: str, client_seed: str) -> None:
    with stages.changing(code=code) as table:
        if (table.stage, table.commitment) == (Stage.ANTES, commitment):
            raise AntesOpen
        if (table.stage, table.commitment) == (Stage.SEEDS, commitment):
            seated = list(table.seated())
            place = seat_of(seated, player_id)
            if not place.seed_hash:
                raise TooLate(table.commitment)
            _check_seed(client_seed, place.seed_hash)
            place.client_seed = client_seed
            place.save(update_fields=["client_seed"])
            stages.move_on_if_all_have_acted(table, seated)
        elif hand := _hand_dealt(player_id, commitment):
            _check_seed(client_seed, hash_of(hand.client_seed))
        else:
            raise TooLate(table.commitment)


def _check_seed(client_seed: str, seed_hash: str) -> None:
    if hash_of(client_seed) != seed_hash:
        # Translators: "It" is the client seed.
        reason = gettext_noop("It does not match the hash that came with your ante.")
        raise IllegalWager("client_seed", reason)


def decide(player_id: int, hand_id: UUID, action: Any) -> play.Receipt:
    """Bet or fold a hand that was found in play at a table. The last to decide ends the round."""
    commitment = Hand.objects.values_list("commitment", flat=True).get(pk=hand_id)
    try:
        with stages.changing(commitment=commitment) as table:
            hands = list(hands_of_the_round(commitment))
            (hand,) = (each for each in hands if each.pk == hand_id)
            if hand.decision not in ("", action):
                raise HandSettled
            is_the_last = all(each.decision for each in hands if each is not hand)
            if is_the_last:  # the showdown needs every wallet, and they are locked in order
                ledger.lock_all([each.player_id for each in hands])
            wallet = ledger.lock(player_id)
            if not hand.decision:
                play.decide_in_a_round(wallet, hand, action)
            if is_the_last:
                (hand,) = (each for each in stages.end_the_round(table) if each.pk == hand_id)
                wallet = ledger.lock(player_id)
            alone = play.get_or_create_seat(player_id, CARIBBEAN_STUD)
            return play.Receipt(hand, wallet, alone.commitment, counts_in=[])
    except NoSuchTable:  # its round has just ended
        return play.decide(player_id, hand_id, action)
