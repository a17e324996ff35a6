"""A player's own account: sign-up, limits, statement, data and closure."""
