"""The definition of each video poker machine. `games.engine.catalogue` puts them on offer."""
