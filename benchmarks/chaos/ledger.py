"""What the players heard, against what the database holds. Run alone, this prints the latter."""

import json
from collections.abc import Iterator
from typing import Any

import django

from benchmarks.chaos.gambler import Gambler, Heard

# What an answer about an open hand promises of the settled one.
_DEALT = ("game", "dealt_at", "commitment", "client_seed", "pay_table", "dealt", "ante_cents")


def stored() -> dict[str, Any]:
    """By player."""
    from accounts.models import User
    from games.web.faces import as_json
    from games.web.history import hands_of

    return {
        player.username: {
            "balance_cents": player.wallet.balance_cents,
            "hands": {str(hand.id): as_json(hand) for hand in hands_of(player.pk)},
            "transfers": {
                t.key: (t.amount_cents, t.balance_after_cents)
                for t in player.wallet.transfers.all()
            },
        }
        for player in User.objects.filter(is_simulated=False)
    }


def faults(gambler: Gambler, books: dict[str, Any]) -> Iterator[str]:
    hands, transfers = books["hands"], books["transfers"]
    by_seed = {hand["client_seed"]: hand for hand in hands.values()}
    if len(by_seed) < len(hands):
        yield "A bet was taken twice."
    bets = {bet["client_seed"]: bet for bet in gambler.bets}
    for seed, hand in by_seed.items():
        if seed not in bets or not bets[seed].items() <= hand.items():
            yield f"Hand {hand['id']} is of no bet that was sent."
        if hand["state"] != "settled":
            yield f"Hand {hand['id']} could not be finished."

    given_cents = sum(cents for key, (cents, _) in transfers.items() if not key.startswith("hand:"))
    won_cents = sum((hand["payout_cents"] or 0) - hand["stake_cents"] for hand in hands.values())
    if books["balance_cents"] != given_cents + won_cents:
        yield f"A balance is {books['balance_cents']}, and not {given_cents + won_cents}."

    for heard in gambler.heard:
        if heard.status == 409:
            if heard.ask.body.get("client_seed") in by_seed:
                yield f"A bet was refused, and yet taken: {heard}"
        elif heard.status >= 300 or not _is_as_given(heard, hands, transfers):
            yield f"The database does not bear out {heard}"


def _is_as_given(heard: Heard, hands: dict[str, Any], transfers: dict[str, Any]) -> bool:
    answer = heard.answer
    if not (hand := hands.get(answer["id"])):
        return False
    if answer["state"] == "settled":
        return bool(hand.items() <= answer.items())
    left_cents = transfers[f"hand:{hand['id']}:deal"][1]
    return (
        all(answer.get(name) == hand.get(name) for name in _DEALT)
        and answer["cards"] == hand.get("dealt", hand["cards"])
        and answer.get("dealer_cards", []) == hand.get("dealer_cards", [])[:1]
        and (heard.status != 201 or answer["balance_cents"] == left_cents)
    )


if __name__ == "__main__":
    django.setup()
    print(json.dumps(stored()))
