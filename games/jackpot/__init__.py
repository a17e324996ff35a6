"""The jackpot's meter: its records, and the only code that moves it."""
