"""A player's own pages. Those about signing in are allauth's."""
