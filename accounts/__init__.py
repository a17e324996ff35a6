"""Players, operators and their money. Nothing in this package knows about cards."""
