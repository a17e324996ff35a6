"""What is done at a table. Each step is one transaction, under the table's lock.

Locks have one order: the table, then wallets by id, then the jackpot's meter.
"""
