"""Sending a question from a hand's page."""

from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from accounts.access import PlayerRequest, player_page
from accounts.refusals import Refusal, TooOften
from games.questions import services
from games.questions.forms import QuestionForm


@player_page
def ask(request: PlayerRequest, hand_id: UUID) -> HttpResponse:
    """Send the question. One that is refused comes back on a page of its own, with its text."""
    hand, status = get_object_or_404(request.user.hands, pk=hand_id), 200
    back = f"{reverse('hand', args=[hand_id])}#questions"
    if request.method != "POST":
        return redirect(back)
    form = QuestionForm(request.POST)
    if form.is_valid():
        try:
            services.ask(hand, form.cleaned_data["question"])
            return redirect(back)
        except Refusal as refusal:
            form.add_error(None, str(refusal))
            status = 429 if isinstance(refusal, TooOften) else status
    return render(request, "questions/not_sent.html", {"hand": hand, "form": form}, status=status)
