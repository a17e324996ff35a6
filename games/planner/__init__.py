"""The odds of a whole sitting with best play. Nothing here knows Django."""
