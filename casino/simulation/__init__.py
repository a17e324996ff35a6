"""Simulated players, who fill a demo site or a benchmark with hands."""
