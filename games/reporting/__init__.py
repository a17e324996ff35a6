"""Odds, expectations and totals, as the back office, the coach and the audit all use them."""
