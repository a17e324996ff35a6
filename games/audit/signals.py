"""How the apps above the audit hear of it, without it importing any of them."""

from django.dispatch import Signal

# Sent once for each day, with its `report`, in the transaction that seals it.
day_sealed = Signal()
