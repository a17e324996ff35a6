"""A player's question about a hand, and the operators' answer."""
