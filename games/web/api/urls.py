from django.urls import path

from games.web.api import coaching, described, export
from games.web.kinds import FACES

urlpatterns = [
    path("hands/", described.hand_list()),
    path("hands/export.json", export.JSONExport.as_view(), name="export_json"),
    path("hands/export.csv", export.CSVExport.as_view(), name="export_csv"),
    path("hands/<uuid:hand_id>/", described.hand()),
    path("hands/<uuid:hand_id>/advice/", coaching.HandAdviceView.as_view()),
]
for slug, face in FACES.items():
    urlpatterns += [
        path(f"games/{slug}/", described.seat(face), {"face": face}),
        path(f"games/{slug}/hands/", described.deal(face), {"face": face}),
        path(f"games/{slug}/odds/", coaching.OddsView.as_view(), {"face": face}),
        path(f"games/{slug}/advice/", coaching.CardsAdviceView.as_view(), {"face": face}),
        path(f"games/{slug}/practice/", coaching.PracticeView.as_view(), {"face": face}),
    ]
    urlpatterns += [
        path(
            f"hands/<uuid:hand_id>/{name}/",
            described.decide(face, name),
            {"face": face, "move": move},
        )
        for name, move in face.moves.items()
    ]
