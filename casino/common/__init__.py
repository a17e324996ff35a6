"""General tools that know nothing of cards or players. Any package may import them."""
