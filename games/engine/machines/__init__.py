"""The definition of each machine but Double Joker. `games.engine.catalogue` puts them on offer."""
