"""The audit's checks. Each gives findings, and none writes anything."""
