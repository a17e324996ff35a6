from django.urls import path
from django.views.generic import TemplateView

from games.web import pages, statistics
from games.web.faces import FACES

urlpatterns = [
    path("", pages.lobby, name="lobby"),
    path("fairness/", TemplateView.as_view(template_name="fairness.html"), name="fairness"),
    path("statistics/", statistics.page, name="statistics"),
    path("calculator/", pages.study, {"template": "coach/calculator.html"}, name="calculator"),
    path("practice/", pages.study, {"template": "coach/practice.html"}, name="practice"),
    path("hands/", pages.history, name="history"),
    path("hands/<uuid:hand_id>/", pages.hand, name="hand"),
]
for slug, face in FACES.items():
    urlpatterns += [
        path(f"{slug}/", pages.game, {"face": face}, name=slug),
        path(f"{slug}/rules/", pages.rules_page, {"face": face}, name=f"{slug}-rules"),
    ]
