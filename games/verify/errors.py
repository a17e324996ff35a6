"""The error for an export that cannot be read, and the limit on the size of one hand."""

# A hand takes about a thousand characters. This bounds the memory that any file can ask for.
MAX_HAND_CHARACTERS = 1_000_000


class UnreadableExport(ValueError):
    """The file cannot be read as an export. This is not a hand that fails its check."""
