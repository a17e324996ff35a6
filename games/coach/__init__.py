"""What teaches a player: advice, grades, practice and their own results."""
