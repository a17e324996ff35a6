"""The club's life: trophies, rare hands and the season. All can be worked out again from hands."""
