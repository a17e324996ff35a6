"""Deal each round of a shared table again, and check that its hands belong together."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from core.bulk import batches
from games.audit.faults import Fault
from games.audit.models import Finding
from games.engine import commit, write_cards
from games.engine.replay import DAMAGED_HAND_ERRORS
from games.engine.shared_deal import SEATS, deal_to_all, hash_of, join_seeds
from games.models import Hand
from games.stored_rows import SETTLED, HandRow, hand_rows
from games.tables.models import SHARED_FIELDS, Round
from games.tables.selectors import RoundRow, round_rows


def check_hands_have_rounds(ended: Sequence[HandRow]) -> Iterator[Finding]:
    """Find hands of a table that no round accounts for, or whose round ended at another time."""
    for hands in batches([hand for hand in ended if _is_of_a_table(hand)]):
        rounds = Round.objects.filter(commitment__in=[hand.record.commitment for hand in hands])
        by_commitment = {each.commitment: each for each in round_rows(rounds)}
        for hand in hands:
            if not (its_round := by_commitment.get(hand.record.commitment)):
                yield Finding.of(Fault.HAND_WITHOUT_ROUND, hand.id, hand.player_id)
            elif its_round.ended_at != hand.ended_at:  # no audit may ever read that round
                yield from _check_shared_fields(its_round, hand)


def _is_of_a_table(hand: HandRow) -> bool:
    return (hand.record.seat, hand.record.table_seeds, hand.decided_at) != (None, None, None)


def check_rounds(rounds: Sequence[RoundRow]) -> Iterator[Finding]:
    for some in batches(rounds):
        hands = defaultdict(list)
        for hand in hand_rows(Hand.objects.filter(commitment__in=[r.commitment for r in some])):
            hands[hand.record.commitment].append(hand)
        for each in some:
            try:
                yield from _check(each, sorted(hands[each.commitment], key=_seat))
            except DAMAGED_HAND_ERRORS as damage:
                yield _finding(Fault.UNREADABLE_ROUND, each, details={"found": str(damage)})


def _seat(hand: HandRow) -> int:
    return hand.record.seat or 0


def _check(its_round: RoundRow, hands: list[HandRow]) -> Iterator[Finding]:
    yield from _check_seats(its_round, hands)
    for hand in hands:
        yield from _check_shared_fields(its_round, hand)
        sent = hash_of(hand.record.client_seed)
        # A seat that showed no hash has been named above.
        if (shown := its_round.seed_hashes.get(str(_seat(hand)), sent)) != sent:
            yield _finding(Fault.WRONG_SEED_HASH, its_round, hand, expected=shown, found=sent)
    if its_round.state == SETTLED and hands:
        yield from _deal_again(its_round, hands)


def _check_seats(its_round: RoundRow, hands: list[HandRow]) -> Iterator[Finding]:
    """Check that each seat that showed a hash has one hand or was left out, and no other has."""
    shown, left_out = {*map(int, its_round.seed_hashes)}, {*its_round.left_out}
    due, found = sorted(shown - left_out), [*map(_seat, hands)]
    if not (due and left_out <= shown <= {*range(1, SEATS + 1)}):
        raise ValueError(f"the seats {sorted(shown)}, of which {sorted(left_out)} were left out")
    if due != found:
        yield _finding(Fault.WRONG_SEATS, its_round, expected=_list(due), found=_list(found))
    for place, hand in enumerate(hands):
        if any(hand.player_id == earlier.player_id for earlier in hands[:place]):
            yield _finding(Fault.TWO_SEATS, its_round, hand)


def _list(seats: list[int]) -> str:
    return ", ".join(map(str, seats))


def _check_shared_fields(its_round: RoundRow, hand: HandRow) -> Iterator[Finding]:
    values = hand.record._asdict() | hand._asdict()
    for name in SHARED_FIELDS:
        if (due := getattr(its_round, name)) != values[name]:
            fault = Fault.APART_IN_TIME if name.endswith("_at") else Fault.APART_FROM_ITS_ROUND
            yield _finding(fault, its_round, hand, field=name, expected=due, found=values[name])
    was_decided = hand.decided_at and hand.dealt_at <= hand.decided_at <= (hand.ended_at or 0)
    if hand.record.decision and hand.ended_at and not was_decided:
        yield _finding(Fault.DECIDED_OUTSIDE_ITS_ROUND, its_round, hand, found=hand.decided_at)


def _deal_again(its_round: RoundRow, hands: list[HandRow]) -> Iterator[Finding]:
    server_seed = bytes.fromhex(its_round.server_seed)
    if (found := commit(server_seed)) != its_round.commitment:
        yield _finding(
            Fault.WRONG_ROUND_SEED, its_round, expected=its_round.commitment, found=found
        )
    table_seeds = join_seeds([hand.record.client_seed for hand in hands])
    dealer_cards, dealt = deal_to_all(server_seed, table_seeds, its_round.shuffle_version)
    if (due := write_cards(dealer_cards)) != its_round.dealer_cards:
        yield _finding(
            Fault.WRONG_ROUND_DEALER, its_round, expected=due, found=its_round.dealer_cards
        )
    for hand, cards in zip(hands, map(write_cards, dealt), strict=True):
        if (named := hand.record.table_seeds) != table_seeds:
            yield _finding(
                Fault.WRONG_TABLE_SEEDS, its_round, hand, expected=table_seeds, found=named
            )
        if hand.record.dealt != cards:
            yield _finding(
                Fault.WRONG_SEAT_CARDS, its_round, hand, expected=cards, found=hand.record.dealt
            )


def _finding(
    fault: Fault, its_round: RoundRow, hand: HandRow | None = None, **values: Any
) -> Finding:
    whose = (hand.id, hand.player_id) if hand else (None, None)
    return Finding.of(fault, *whose, table=its_round.table_id, round=its_round.number, **values)
