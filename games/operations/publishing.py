"""Publish a game's pay table, and open or close the game."""

from django.db import transaction

from accounts.events import Actor
from accounts.models import Action
from accounts.refusals import CannotBeDone
from games.engine import GAMES
from games.models import Game, PayTable
from games.payouts import pricing
from games.payouts.services import store_prices


def publish(actor: Actor, draft: PayTable, replacing_id: int, accept_a_loss: bool = False) -> None:
    """Make `draft` its game's pay table. Raises IllegalTable if the game's rules refuse it."""
    GAMES[draft.game].check_table(draft.read())
    prices, old_prices = (
        pricing.prices(t, wait=True) for t in (draft, Game.live_table(draft.game))
    )
    if pricing.favours_the_player(prices) and not accept_a_loss:
        raise CannotBeDone("This table returns over 100%. Confirm that you mean the house to lose.")
    with transaction.atomic():
        game = _lock(draft.game)
        old = game.pay_table
        if draft.terms == old.terms:
            raise CannotBeDone("This is the table in force, so there is nothing to publish.")
        if old.id != replacing_id:
            raise CannotBeDone(
                "Another table has just been published. Compare yours with it first."
            )
        draft.save()
        game.pay_table = draft
        game.save(update_fields=["pay_table"])
        before, after = (
            {"pay_table": table.id, price.figure: price.percent, **table.terms}
            for table, price in ((old, old_prices[-1]), (draft, prices[-1]))
        )
        actor.log(Action.TABLE_PUBLISHED, subject=game, before=before, after=after)
    store_prices()  # now, from the solver's memory, so that no player waits


@transaction.atomic
def set_open(actor: Actor, slug: str, is_open: bool) -> None:
    game = _lock(slug)
    if game.is_open != is_open:
        game.is_open = is_open
        game.save(update_fields=["is_open"])
        action = Action.GAME_REOPENED if is_open else Action.GAME_CLOSED
        actor.log(action, subject=game, before={"open": not is_open}, after={"open": is_open})


def _lock(slug: str) -> Game:
    return Game.objects.select_for_update(no_key=True).get(slug=slug)
