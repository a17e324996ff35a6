"""A player's own machines: the pay tables of other casinos, to train on with nothing at stake."""
