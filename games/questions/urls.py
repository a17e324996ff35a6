"""The addresses for asking about a hand, and for answering."""

from django.urls import path

from accounts.backoffice.access import action
from games.questions import backoffice, views

urlpatterns = [path("hands/<uuid:hand_id>/ask/", views.ask, name="ask")]

backoffice_patterns = [
    action("reviews/answer/", backoffice.answer, "audit.add_review", "reviews_answer")
]
