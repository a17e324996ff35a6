"""What the players heard, against what the database holds. Run alone, this prints the latter."""

import json
from collections.abc import Iterator
from typing import Any

import django

from benchmarks.chaos.gambler import Ask, Gambler, Heard
from benchmarks.chaos.tables import Friend, untrue_answers

# What an answer about an open hand promises of the settled one.
_DEALT = (
    "game",
    "dealt_at",
    "commitment",
    "client_seed",
    "pay_table",
    "dealt",
    "ante_cents",
    "lines",
    "side_bet",
)


def stored() -> dict[str, Any]:
    """Give the books of each player who is signed in, by their session."""
    from django.contrib.sessions.models import Session

    from accounts.models import User
    from games.kinds import hand_as_json
    from games.selectors import hands_of

    # A kill in the middle of a sign-in can leave a session with nobody in it.
    sessions = {
        player_id: each.pk
        for each in Session.objects.all()
        if (player_id := each.get_decoded().get("_auth_user_id"))
    }
    return {
        sessions[str(player.pk)]: {
            "id": player.pk,
            "balance_cents": player.wallet.balance_cents,
            "waiting": [seat.commitment for seat in player.seats.all()],
            "hands": {str(hand.id): hand_as_json(hand) for hand in hands_of(player.pk)},
            # The API gives whole seconds, which cannot tell whether a hand counts in a tournament.
            "times": {str(hand.id): (hand.dealt_at, hand.ended_at) for hand in hands_of(player.pk)},
            "transfers": {
                t.key: (t.amount_cents, t.balance_after_cents)
                for t in player.wallet.transfers.all()
            },
        }
        for player in User.objects.filter(pk__in=sessions)
    }


def faults(gambler: Gambler, books: dict[str, Any]) -> Iterator[str]:
    hands, transfers = books["hands"], books["transfers"]
    by_seed = {hand["client_seed"]: hand for hand in hands.values()}
    if len(by_seed) < len(hands):
        yield "A bet was taken twice."
    bets = {bet["client_seed"]: bet for bet in gambler.bets}
    for seed, hand in by_seed.items():
        if seed not in bets or not bets[seed].items() <= _as_bet(hand).items():
            yield f"Hand {hand['id']} is of no bet that was sent."
        if hand["state"] != "settled":
            yield f"Hand {hand['id']} could not be finished."

    given_cents = sum(cents for key, (cents, _) in transfers.items() if not key.startswith("hand:"))
    won_cents = sum((hand["payout_cents"] or 0) - hand["stake_cents"] for hand in hands.values())
    won_cents += sum(side["payout_cents"] - side["stake_cents"] for side in _side_bets(books))
    if books["balance_cents"] != given_cents + won_cents:
        yield f"A balance is {books['balance_cents']}, and not {given_cents + won_cents}."

    if isinstance(gambler, Friend):
        yield from (
            f"The database does not bear out {each}" for each in untrue_answers(gambler, hands)
        )
        return
    balances = {left_cents for _, left_cents in transfers.values()}
    promises = {*books["waiting"], *(hand["commitment"] for hand in hands.values())}
    for heard in gambler.heard:
        ask, status, answer = heard
        if status == 409:
            is_true = not _was_done(ask, hands, by_seed)
        else:
            is_true = (
                status < 300
                and _was_done(ask, hands, by_seed)
                and _is_as_given(heard, hands, transfers)
                and answer["balance_cents"] in balances
                and answer["next_commitment"] in promises
            )
        if not is_true:
            yield f"The database does not bear out {heard}"


def meter_faults(opening_cents: int, stored: dict[str, Any]) -> Iterator[str]:
    """Add up the meter from the players' side bets. After a jackpot, only the audit can."""
    bets = [side for books in stored["players"].values() for side in _side_bets(books)]
    due_cents = opening_cents + sum(side["terms"]["contribution_cents"] for side in bets)
    is_won = any(side["payout_cents"] >= side["meter_cents"] // 10 for side in bets)
    if not is_won and stored["meter_cents"] != due_cents:
        yield f"The meter is at {stored['meter_cents']}, and not {due_cents}."


def _as_bet(hand: dict[str, Any]) -> dict[str, Any]:
    return hand | {"side_bet": bool(hand.get("side_bet"))}


def _side_bets(books: dict[str, Any]) -> list[Any]:
    return [hand["side_bet"] for hand in books["hands"].values() if hand.get("side_bet")]


def _was_done(ask: Ask, hands: dict[str, Any], by_seed: dict[str, Any]) -> bool:
    match ask.path.split("/"):
        case ["hands", hand_id, "draw", _]:
            return bool(hands.get(hand_id, {}).get("hold") == ask.body["hold"])
        case ["hands", hand_id, move, _]:
            return hand_id in hands and (hands[hand_id]["outcome"] == "folded") == (move == "fold")
    return ask.body["client_seed"] in by_seed


def _is_as_given(heard: Heard, hands: dict[str, Any], transfers: dict[str, Any]) -> bool:
    answer = heard.answer
    if not (hand := hands.get(answer["id"])):
        return False
    if answer["state"] == "settled":
        return bool(hand.items() <= answer.items())
    keys = (f"hand:{hand['id']}:{step}" for step in ("side-prize", "side", "deal"))
    left_cents = next(transfers[key][1] for key in keys if key in transfers)
    return (
        all(answer.get(name) == hand.get(name) for name in _DEALT)
        and answer["cards"] == hand.get("dealt", hand["cards"])
        and answer.get("dealer_cards", []) == hand.get("dealer_cards", [])[:1]
        and (heard.status != 201 or answer["balance_cents"] == left_cents)
    )


if __name__ == "__main__":
    django.setup()
    from games.jackpot.models import Meter

    books = {"players": stored(), "meter_cents": Meter.objects.get().cents}
    print(json.dumps(books, default=str))
