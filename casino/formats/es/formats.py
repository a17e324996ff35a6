"""Django parts Spanish thousands with a space. Browsers use a point, and a page has both."""

THOUSAND_SEPARATOR = "."
