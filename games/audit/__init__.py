"""The nightly audit. `jobs` runs it, and `examine` lists its checks in order."""
