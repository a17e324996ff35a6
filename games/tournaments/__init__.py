"""Tournaments. Their hands are ordinary hands, so a bet knows nothing of this package."""
