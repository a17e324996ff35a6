"""How higher apps take part in a bet and in what follows it, without being imported."""

from django.db import transaction
from django.dispatch import Signal

# Sent with `hand` as a tournament entrant's hand is dealt, and again as it is settled. Both are in
# the bet's transaction, under the wallet's lock. Answer with the codes of those that it counts in.
entrant_played = Signal()

# Sent with `hands` and their `grades`, each the columns of a `Grade`, in the worker's transaction.
# Each player's hands come in the order in which they ended. See also `Backlog.stored_in`.
hands_graded = Signal()
# Sent once a pay table or the side bet's terms have been published, or a game opened or closed.
terms_changed = Signal()

# Sent with `old_key`, which is None if it is lost, and `new_key`, as a restore or a change of key
# begins. End the hands that cannot end alone, and answer with a `games.services.Reissued`.
reissuing_seeds = Signal()


def announce_new_terms() -> None:
    transaction.on_commit(lambda: terms_changed.send(None), robust=True)
