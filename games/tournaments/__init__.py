"""Tournaments. Their hands are ordinary hands, so a bet is the same in one or out of it."""
