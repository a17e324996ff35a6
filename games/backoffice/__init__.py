"""The operators' pages about hands and pay tables."""
