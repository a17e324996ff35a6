"""Tools that know of neither cards nor people. Any package may import them."""
