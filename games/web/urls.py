from django.urls import path

from games.engine import GAMES
from games.web import fairness, lobby, pages, statistics
from games.web.api import export

urlpatterns = [
    path("", lobby.page, name="lobby"),
    path("fairness/", fairness.page, name="fairness"),
    path("statistics/", statistics.page, name="statistics"),
    path("calculator/", pages.study, {"template": "coach/calculator.html"}, name="calculator"),
    path("practice/", pages.study, {"template": "coach/practice.html"}, name="practice"),
    path("hands/", pages.history, name="history"),
    path("hands.csv", pages.export, {"as_file": export.as_csv_file}, name="hands_csv"),
    path("hands.json", pages.export, {"as_file": export.as_json_file}, name="hands_json"),
    path("hands/<uuid:hand_id>/", pages.hand, name="hand"),
]
for slug, rules in GAMES.items():
    urlpatterns += [
        path(f"{slug}/", pages.game, {"rules": rules}, name=slug),
        path(f"{slug}/rules/", pages.rules_page, {"rules": rules}, name=f"{slug}-rules"),
    ]
