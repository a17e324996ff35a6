"""How the games take part in an account's life, without `accounts` importing any of them.

Each app answers in its `receivers.py`, which `accounts.apps` finds and imports.
"""

from typing import Any

from django.dispatch import Signal

# Sent with `player`, in the transaction that closes their account. Erase what names them.
closing = Signal()
# Sent with `player`. Answer with lists for their download, by name, each as chunks of rows.
gathering_personal_data = Signal()
# Sent with `player_id`. Answer with the names of the games in which they have a hand to finish.
asking_for_open_games = Signal()
# Sent with `transfers`. Answer with a `selectors.Cause` for each that a hand made, by its key.
describing_transfers = Signal()
# Sent with `request`. Answer whether this visitor may sign up without a code or an invitation.
admitting = Signal()
# Sent with `player`, in the transaction in which an operator clears their name. Erase any copy.
name_cleared = Signal()
# Sent with `player`, in the transaction in which they choose to be named no longer.
name_hidden = Signal()
# Sent with `player_id`, once an operator has changed what others see of their name.
name_changed = Signal()


def ask(signal: Signal, **arguments: object) -> list[Any]:
    """Send a signal, and give each receiver's answer."""
    return [answer for _, answer in signal.send(None, **arguments)]
