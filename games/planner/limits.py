"""What the planner takes on, and how close its answers are. Importing this loads no NumPy."""

MOST_LINES_PLAYED = 50_000
MOST_BALANCE_CENTS = 1_000_000_000_00
RISKS = (0.05, 0.01)
ERROR = 1e-7  # no chance is out by more, from leaving out falls that are too deep to matter
