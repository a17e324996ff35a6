"""The addresses of the jackpot's API, and of its page in the back office."""

from django.urls import path

from accounts.backoffice.access import action, page
from games.jackpot import api, backoffice

api_patterns = [
    path("games/caribbean-stud/jackpot/", api.JackpotView.as_view()),
    path("hands/<uuid:hand_id>/name-the-winner/", api.NameTheWinnerView.as_view()),
]
backoffice_patterns = [
    page("jackpot/", backoffice.jackpot_page, "games.view_game", "jackpot"),
    action("jackpot/publish/", backoffice.publish, "games.change_game", "jackpot_publish"),
    action("jackpot/open/", backoffice.open_or_close, "games.change_game", "jackpot_open_or_close"),
]
