"""Who sits where: opening a table, sitting down and getting up, reactions, and the host's say."""

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import ledger
from accounts.events import A_DAY, MOST_IN_A_DAY
from accounts.refusals import CannotBeDone, ChangedTooOften
from accounts.services import limits
from games import play, seeds
from games.engine import CARIBBEAN_STUD
from games.engine.shared_deal import SEATS
from games.refusals import GameClosed
from games.tables.models import BETWEEN_REACTIONS, NO_ANTE, Place, Table, hands_of_the_round
from games.tables.refusals import NotTheHost, SentAway, TableFull, TooSoon
from games.tables.selectors import table_sat_at
from games.tables.services import stages
from games.tables.services.rounds import seat_of


def open_table(player_id: int) -> tuple[Table, bool]:
    """Give the table that a player opened and still sits at, or a new one. Say if it is new."""
    while True:
        with transaction.atomic():
            wallet, sat_at = ledger.lock(player_id), table_sat_at(player_id)
            if sat_at and sat_at.host_id == player_id:
                return sat_at, False
            limits.check_may_play(wallet)
            _check_may_open(player_id)
            if not sat_at:
                seeds.check_key()
                salt, commitment = seeds.new_commitment()
                table = Table.objects.create(host_id=player_id, salt=salt, commitment=commitment)
                _sit(table, player_id, seat=1)
                return table, True
        leave(sat_at.code, player_id)  # apart, as that table's lock comes before the wallet's


def _check_may_open(host_id: int) -> None:
    if not stages.stud().is_open:
        raise GameClosed(CARIBBEAN_STUD.name)
    lately = Table.objects.filter(host=host_id, made_at__gt=timezone.now() - A_DAY)
    if oldest := lately.order_by("-made_at")[MOST_IN_A_DAY - 1 :].first():
        raise ChangedTooOften(MOST_IN_A_DAY, oldest.made_at + A_DAY)


def take_a_seat(code: str, player_id: int) -> None:
    """Take the lowest free seat, and leave any other table. A seated player stops being away."""
    while True:
        with stages.changing(code=code) as table:
            wallet, sat_at = ledger.lock(player_id), table_sat_at(player_id)
            if sat_at == table:
                table.places.filter(player=player_id).update(missed_rounds=0)
                return
            limits.check_may_play(wallet)
            seat = _free_seat(table, player_id)
            if not sat_at:
                _sit(table, player_id, seat)
                return
        leave(sat_at.code, player_id)


def _free_seat(table: Table, player_id: int) -> int:
    """Give the lowest free seat or, to a player who left a hand in play, that hand's."""
    if table.places.filter(player=player_id, is_sent_away=True).exists():
        raise SentAway
    taken = {place.seat for place in table.seated()}
    free = [seat for seat in range(1, SEATS + 1) if seat not in taken]
    if not free:
        raise TableFull
    hands = hands_of_the_round(table.commitment)
    own = [hand.seat for hand in hands if hand.player_id == player_id]
    return next((seat for seat in free if seat in own), free[0])


def _sit(table: Table, player_id: int, seat: int) -> None:
    play.get_or_create_seat(player_id, CARIBBEAN_STUD)  # each decision's answer has its commitment
    seated = {"seat": seat, "active_at": timezone.now(), "missed_rounds": 0, "refusal": ""}
    Place.objects.update_or_create(seated, table=table, player_id=player_id)


def leave(code: str, player_id: int) -> None:
    if (sat_at := table_sat_at(player_id)) and sat_at.code == code:
        with stages.changing(code=code) as table:
            free_seats(table, player=player_id)


def free_seats(table: Table, **which: object) -> None:
    """Free some seats. Their antes go with them, and any hand stays open until its round ends."""
    table.seated().filter(**which).update(seat=None, **NO_ANTE)
    seated = list(table.seated())
    table.is_listed = table.is_listed and bool(seated)
    stages.move_on_if_all_have_acted(table, seated)


def send_away(code: str, host_id: int, place_id: int) -> None:
    with stages.changing(code=code) as table:
        _check_is_the_host(table, host_id)
        others = table.places.exclude(player=host_id)
        if not others.filter(pk=place_id).update(seat=None, is_sent_away=True, **NO_ANTE):
            raise CannotBeDone(_("No other player at this table has that id."))
        free_seats(table, pk=place_id)


def set_listed(code: str, host_id: int, is_listed: bool) -> None:
    with stages.changing(code=code) as table:
        _check_is_the_host(table, host_id)
        if is_listed:
            seat_of(table.seated(), host_id)
        table.is_listed = is_listed


def _check_is_the_host(table: Table, player_id: int) -> None:
    if table.host_id != player_id:
        raise NotTheHost


def react(code: str, player_id: int, reaction: str) -> None:
    """Show a reaction. The same one again within the wait is a repeat, and changes nothing."""
    with stages.changing(code=code) as table:
        place, now = seat_of(table.seated(), player_id), timezone.now()
        if not place.reacted_at or abs(now - place.reacted_at) >= BETWEEN_REACTIONS:
            place.reaction, place.reacted_at, place.missed_rounds = reaction, now, 0
            place.save()
        elif place.reaction != reaction:
            raise TooSoon((place.reacted_at + BETWEEN_REACTIONS - now).total_seconds())
