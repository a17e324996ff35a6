"""Hands that their players have made public."""
