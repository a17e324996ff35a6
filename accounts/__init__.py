"""People and their money. Nothing here knows of cards."""
