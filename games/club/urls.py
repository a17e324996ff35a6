"""The addresses of the club page and of a player's trophies."""

from django.urls import path

from games.club import api, views
from games.engine import GAMES

urlpatterns = [
    path("club/", views.club_page, name="club"),
    path("trophies/", views.trophy_case, name="trophies"),
]

api_patterns = [
    path(f"games/{slug}/trophies/", api.TrophiesView.as_view(), {"rules": rules})
    for slug, rules in GAMES.items()
]
