"""Everything that changes an account. Money moves only through `accounts.ledger`."""
