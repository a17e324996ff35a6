"""The addresses of the coach's pages and API."""

from django.urls import path

from games.coach import api
from games.coach.views import bankroll, practice, statistics, strategy
from games.engine import GAMES

urlpatterns = [
    path("statistics/", statistics.page, name="statistics"),
    path("calculator/", practice.calculator, name="calculator"),
    path("practice/", practice.page, name="practice"),
    path("daily/", practice.daily_challenge, name="daily"),
    path("bankroll/", bankroll.page, name="bankroll"),
]
api_patterns = [
    path("me/accuracy/", api.SittingAccuracyView.as_view()),
    path("daily/", api.DailyView.as_view()),
    path("quizzes/<int:quiz_id>/answers/", api.AnswerView.as_view()),
    path("hands/<uuid:hand_id>/advice/", api.HandAdviceView.as_view()),
]
for slug, rules in GAMES.items():
    game = {"rules": rules}
    urlpatterns += [
        path(f"{slug}/strategy/", strategy.page, game, name=f"{slug}-strategy"),
        path(f"{slug}/strategy/own/", strategy.for_own_table, game, name=f"{slug}-own-card"),
    ]
    api_patterns += [
        path(f"games/{slug}/odds/", api.OddsView.as_view(), game),
        path(f"games/{slug}/advice/", api.CardsAdviceView.as_view(), game),
        path(f"games/{slug}/practice/", api.PracticeView.as_view(), game),
        path(f"games/{slug}/quizzes/", api.QuizView.as_view(), game),
    ]
