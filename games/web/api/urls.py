from django.urls import path

from games.engine import GAMES
from games.web.api import (
    caribbean_stud,
    coaching,
    draw_poker,
    export,
    game_list,
    hands,
    jackpot,
    quizzes,
    shared_hands,
    tournaments,
)

_SEAT_AND_DEAL = {
    "draw-poker": (draw_poker.MachineSeatView, draw_poker.MachineDealView),
    "caribbean-stud": (caribbean_stud.StudSeatView, caribbean_stud.StudDealView),
}

urlpatterns = [
    path("games/", game_list.GameListView.as_view()),
    path("games/caribbean-stud/jackpot/", jackpot.JackpotView.as_view()),
    path("me/accuracy/", coaching.SittingAccuracyView.as_view()),
    path("daily/", quizzes.DailyView.as_view()),
    path("quizzes/<int:quiz_id>/answers/", quizzes.AnswerView.as_view()),
    path("tournaments/<slug:code>/", tournaments.TournamentView.as_view()),
    path("tournaments/<slug:code>/entries/", tournaments.EntriesView.as_view()),
    path("tournaments/<slug:code>/leave/", tournaments.LeaveView.as_view()),
    path("shared/<slug:token>/advice/", shared_hands.SharedAdviceView.as_view()),
    path("hands/", hands.HandListView.as_view()),
    path("hands/export.json", export.JSONExport.as_view(), name="export_json"),
    path("hands/export.csv", export.CSVExport.as_view(), name="export_csv"),
    path("hands/<uuid:hand_id>/", hands.HandView.as_view()),
    path("hands/<uuid:hand_id>/advice/", coaching.HandAdviceView.as_view()),
    path("hands/<uuid:hand_id>/draw/", draw_poker.DrawView.as_view()),
    path("hands/<uuid:hand_id>/bet/", caribbean_stud.BetView.as_view()),
    path("hands/<uuid:hand_id>/fold/", caribbean_stud.FoldView.as_view()),
    path("hands/<uuid:hand_id>/name-the-winner/", jackpot.NameTheWinnerView.as_view()),
]
for slug, rules in GAMES.items():
    (seat, deal), game = _SEAT_AND_DEAL[rules.kind], {"rules": rules}
    urlpatterns += [
        path(f"games/{slug}/", seat.as_view(), game),
        path(f"games/{slug}/hands/", deal.as_view(), game),
        path(f"games/{slug}/odds/", coaching.OddsView.as_view(), game),
        path(f"games/{slug}/advice/", coaching.CardsAdviceView.as_view(), game),
        path(f"games/{slug}/practice/", coaching.PracticeView.as_view(), game),
        path(f"games/{slug}/quizzes/", quizzes.QuizView.as_view(), game),
    ]
