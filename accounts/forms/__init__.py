"""The forms for signing up, for signing in, and on a player's account pages."""
