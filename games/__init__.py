"""The games, from their rules to their audit."""
