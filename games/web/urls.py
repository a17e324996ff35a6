from django.urls import path

from games.engine import GAMES
from games.web import (
    bankroll,
    fairness,
    lobby,
    pages,
    practice,
    sharing,
    statistics,
    strategy,
    tournament_board,
)
from games.web.api import export

urlpatterns = [
    path("", lobby.page, name="lobby"),
    path("fairness/", fairness.page, name="fairness"),
    path("statistics/", statistics.page, name="statistics"),
    path("calculator/", pages.calculator, name="calculator"),
    path("practice/", practice.page, name="practice"),
    path("daily/", practice.daily_challenge, name="daily"),
    path("bankroll/", bankroll.page, name="bankroll"),
    path("hands/", pages.history, name="history"),
    path("hands.csv", pages.export, {"as_file": export.as_csv_file}, name="hands_csv"),
    path("hands.json", pages.export, {"as_file": export.as_json_file}, name="hands_json"),
    path("hands/<uuid:hand_id>/", pages.hand, name="hand"),
    path("hands/<uuid:hand_id>/share/", sharing.share_or_unshare, name="share"),
    path("h/<slug:token>/", sharing.page, name="shared_hand"),
    path("h/<slug:token>/deal.png", sharing.preview, name="shared_preview"),
    path("t/<slug:code>/board/", tournament_board.page, name="tournament_board"),
]
for slug, rules in GAMES.items():
    urlpatterns += [
        path(f"{slug}/", pages.game, {"rules": rules}, name=slug),
        path(f"{slug}/rules/", pages.rules_page, {"rules": rules}, name=f"{slug}-rules"),
        path(f"{slug}/strategy/", strategy.page, {"rules": rules}, name=f"{slug}-strategy"),
        path(
            f"{slug}/strategy/own/",
            strategy.for_own_table,
            {"rules": rules},
            name=f"{slug}-own-card",
        ),
    ]
