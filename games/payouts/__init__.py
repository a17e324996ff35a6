"""What was staked and paid, beside what was expected: odds, daily totals and the payout review."""
