"""The nightly audit. `services` runs it, and `examine` lists its checks in order."""
