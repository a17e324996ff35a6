"""How a round moves from stage to stage: antes, seeds, the deal, decisions and the showdown."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import F

from accounts import ledger
from accounts.models import Wallet
from accounts.refusals import Refusal
from games import play, seeds
from games.bet_checks import Bet, check_bet
from games.engine import CARIBBEAN_STUD, SHUFFLE_VERSION
from games.jackpot.models import Meter
from games.jackpot.services import check_side_bet, lock_meter
from games.models import Game, Hand
from games.services import best_covered_decision
from games.tables.models import (
    AWAY_AFTER_ROUNDS,
    NO_ANTE,
    SHARED_FIELDS,
    Place,
    Round,
    Stage,
    Table,
    hands_of_the_round,
    seats_left_out,
)
from games.tables.refusals import NoSuchTable


@contextmanager
def changing(**which: object) -> Iterator[Table]:
    """Lock a table for a change. Afterwards it is saved, and its streams hear of it."""
    with transaction.atomic():
        try:
            table = Table.objects.select_for_update().get(**which)
        except Table.DoesNotExist:
            raise NoSuchTable from None
        before = vars(table).copy()
        yield table
        table.version += 1
        fields = (each.attname for each in Table._meta.concrete_fields)
        table.save(update_fields=[name for name in fields if vars(table)[name] != before[name]])


def move_on_if_all_have_acted(table: Table, places: list[Place]) -> None:
    """End the antes or the seeds, if the table is waiting for none of its seated `places`."""
    anted = [place for place in places if place.ante_cents]
    if table.stage == Stage.ANTES:
        if anted and all(place.ante_cents or place.is_away for place in places):
            _close_the_antes(table, anted)
    elif table.stage == Stage.SEEDS and all(place.client_seed for place in anted):
        _deal(table, anted)


def move_on(table: Table) -> None:
    """End the stage without those who have not acted, as its time is up."""
    anted = list(table.seated().filter(ante_cents__isnull=False))
    if table.stage == Stage.DECISIONS:
        end_the_round(table)
    elif table.stage == Stage.SEEDS:
        _deal(table, anted)
    elif anted:
        _close_the_antes(table, anted)
    else:  # every ante was taken back, and no seed was sent, so the commitment can stay
        table.closes_at, table.terms = None, {}


def _close_the_antes(table: Table, anted: list[Place]) -> None:
    absent = table.seated().filter(ante_cents=None, missed_rounds__lt=AWAY_AFTER_ROUNDS)
    absent.update(missed_rounds=F("missed_rounds") + 1)
    table.stage = Stage.SEEDS
    table.seed_hashes = {str(place.seat): place.seed_hash for place in anted}
    table.start_the_clock()


def stud() -> Game:
    return Game.objects.select_related("pay_table").get(slug=CARIBBEAN_STUD.slug)


def terms_in_force(game: Game, meter: Meter) -> dict[str, object]:
    """Give what antes are put up under. Each key is also the reason to give if it changes."""
    return {
        "game_closed": not game.is_open,
        "new_pay_table": game.pay_table_id,
        "new_side_terms": meter.terms_version,
        "new_shuffle": SHUFFLE_VERSION,
    }


def call_off_under_new_terms(table: Table, terms: dict[str, object]) -> bool:
    """Cancel the antes if they were put up under other terms, and say whether they were."""
    changed = [name for name, value in terms.items() if table.terms.get(name, value) != value]
    if changed:
        call_off(table, changed[0])
    return bool(changed)


def call_off(table: Table, why: str) -> None:
    """Cancel the antes of a round that has not been dealt, and open the next."""
    anted = table.places.filter(ante_cents__isnull=False)
    anted.update(**NO_ANTE, refusal=why, refused_in=table.round_number)
    open_the_next_round(table)
    table.called_off = why


def open_the_next_round(table: Table) -> None:
    table.salt, table.commitment = seeds.new_commitment()
    table.round_number += 1
    table.stage, table.closes_at, table.called_off = Stage.ANTES, None, ""
    table.terms, table.seed_hashes = {}, {}


def _deal(table: Table, anted: list[Place]) -> None:
    """Deal to the seats that can play. Who is left out is decided before the shuffle."""
    seeds.check_none_is_exposed()
    locked = ledger.lock_all([place.player_id for place in anted])
    meter = lock_meter() if any(place.side_bet for place in anted) else Meter.objects.get()
    game, unfinished = stud(), play.open_hands_of_several(list(locked))
    if call_off_under_new_terms(table, terms_in_force(game, meter)):
        return
    wallets, bets = {}, {}
    for place in anted:
        wallet, seat = locked[place.player_id], place.seat or 0
        bet = Bet(table.commitment, place.client_seed, place.wager)
        if refusal := _why_left_out(wallet, game, meter, unfinished[wallet.pk], bet):
            table.places.filter(pk=place.pk).update(refusal=refusal, refused_in=table.round_number)
        else:
            wallets[seat], bets[seat] = wallet, bet
    table.seated().update(**NO_ANTE)
    if not bets:
        call_off(table, "all_left_out")
        return
    play.deal_a_round(wallets, bets, game.pay_table, bytes(table.salt))
    table.stage, table.terms = Stage.DECISIONS, {}  # each hand now has its own
    table.start_the_clock()


def check_ante(
    wallet: Wallet, game: Game, meter: Meter, unfinished: dict[str, Hand], bet: Bet
) -> None:
    """Refuse an ante as a deal would be refused."""
    check_bet(wallet, game, unfinished, bet)
    if bet.wager.side_bet:
        check_side_bet(meter, bet.side_terms_version)


def _why_left_out(
    wallet: Wallet, game: Game, meter: Meter, unfinished: dict[str, Hand], bet: Bet
) -> str:
    try:
        check_ante(wallet, game, meter, unfinished, bet)
    except Refusal as refusal:
        return refusal.code
    return "" if bet.client_seed else "seed_missing"


def end_the_round(table: Table, is_void: bool = False) -> list[Hand]:
    """Have the house decide for those who have not, show down, and open the next round."""
    hands = list(hands_of_the_round(table.commitment))
    wallets = ledger.lock_all([hand.player_id for hand in hands])
    for hand in hands:
        if not (hand.decision or is_void):
            wallet = wallets[hand.player_id]
            action = best_covered_decision(hand, wallet.balance_cents)
            play.decide_in_a_round(wallet, hand, action, by_house=True)
    play.end_a_round(wallets, hands, is_void)
    _record(table, hands)
    open_the_next_round(table)
    return hands


def _record(table: Table, hands: list[Hand]) -> None:
    table.last_round_number = table.round_number
    Round.objects.create(
        table=table,
        number=table.round_number,
        seed_hashes=table.seed_hashes,
        left_out=seats_left_out(table.seed_hashes, hands),
        **{name: getattr(hands[0], name) for name in SHARED_FIELDS},
    )
    by_player = {hand.player_id: hand for hand in hands}
    for place in table.places.filter(player__in=by_player):
        hand = by_player[place.player_id]
        place.net_cents = place.evening_net_cents + hand.total.net_cents
        place.played_at = hand.ended_at
        place.save(update_fields=["net_cents", "played_at"])
