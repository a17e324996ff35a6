"""The games' pages and their API."""
