"""What builds on `games.solver`: strategy cards, the planner and pasted tables. No Django."""
