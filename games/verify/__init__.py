"""Checking a player's exported hands, with no database, key or network."""
