"""The addresses of the games, their hands and their pay tables."""

from django.urls import path

from accounts.backoffice.access import action, list_and_download, page
from games import api, views
from games.backoffice import hands, pay_tables
from games.engine import GAMES

READ_HANDS, READ_GAMES, CHANGE_GAMES = "games.view_hand", "games.view_game", "games.change_game"
_SEAT_AND_DEAL = {
    "draw-poker": (api.MachineSeatView, api.MachineDealView),
    "caribbean-stud": (api.StudSeatView, api.StudDealView),
}

urlpatterns = [
    path("", views.lobby, name="lobby"),
    path("fairness/", views.fairness, name="fairness"),
    path("hands/", views.history, name="history"),
    path("hands.csv", views.export, {"as_file": api.as_csv_file}, name="hands_csv"),
    path("hands.json", views.export, {"as_file": api.as_json_file}, name="hands_json"),
    path("hands/<uuid:hand_id>/", views.hand, name="hand"),
]
api_patterns = [
    path("games/", api.GameListView.as_view()),
    path("hands/", api.HandListView.as_view()),
    path("hands/export.json", api.JSONExport.as_view(), name="export_json"),
    path("hands/export.csv", api.CSVExport.as_view(), name="export_csv"),
    path("hands/<uuid:hand_id>/", api.HandView.as_view()),
    path("hands/<uuid:hand_id>/draw/", api.DrawView.as_view()),
    path("hands/<uuid:hand_id>/bet/", api.BetView.as_view()),
    path("hands/<uuid:hand_id>/fold/", api.FoldView.as_view()),
]
for slug, rules in GAMES.items():
    (seat, deal), game = _SEAT_AND_DEAL[rules.kind], {"rules": rules}
    urlpatterns += [
        path(f"{slug}/", views.game, game, name=slug),
        path(f"{slug}/rules/", views.rules_page, game, name=f"{slug}-rules"),
    ]
    api_patterns += [
        path(f"games/{slug}/", seat.as_view(), game),
        path(f"games/{slug}/hands/", deal.as_view(), game),
    ]
backoffice_patterns = [
    *list_and_download("games/hand/", hands.HandList, READ_HANDS),
    page("games/hand/<uuid:hand_id>/change/", hands.hand_page, READ_HANDS, "hand"),
    page("games/game/", pay_tables.games_page, READ_GAMES, "games"),
    page("games/game/<slug:slug>/change/", pay_tables.draft_page, READ_GAMES, "draft"),
    action("games/game/<slug:slug>/publish/", pay_tables.publish, CHANGE_GAMES, "publish"),
    action("games/game/<slug:slug>/open/", pay_tables.open_or_close, CHANGE_GAMES, "open_or_close"),
]
