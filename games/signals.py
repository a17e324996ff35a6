"""How the apps above `games.play` take part in a bet, without it importing any of them."""

from django.dispatch import Signal

# Sent with `hand` as a tournament entrant's hand is dealt, and again as it is settled. Both are in
# the bet's transaction, under the wallet's lock. Answer with the codes of those that it counts in.
entrant_played = Signal()
