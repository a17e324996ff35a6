"""The operators' pages that draw on several apps: the first page, players and the logs."""
