"""Strategy cards, and the kinds of play that they are about.

Everything here is codes and values, and knows no Django. `games.coach.wording` has the sentences.
"""
