"""Answering a question, from the Reviews page or from its hand's."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render

from accounts.access import PlayerRequest
from accounts.events import Actor
from accounts.refusals import CannotBeDone
from games.questions import services
from games.questions.forms import AnswerForm
from games.questions.models import HandQuestion


def answer(request: PlayerRequest) -> HttpResponse:
    number = request.POST.get("question", "")[:18]
    question = HandQuestion.objects.filter(pk=number if number.isdecimal() else 0).first()
    if not question:
        messages.info(request, "That question has gone, as its player’s account is closed.")
        return redirect("backoffice:reviews")
    form = AnswerForm(request.POST)
    if form.is_valid():
        try:
            services.answer(Actor(request.user), question, form.cleaned_data["answer"])
            messages.success(request, "Answered. The player sees it on that hand’s page.")
            return redirect("backoffice:reviews")
        except CannotBeDone as refusal:
            form.add_error(None, str(refusal))
            question = HandQuestion.objects.filter(pk=question.pk).first() or question
    return render(
        request, "questions/backoffice/not_sent.html", {"question": question, "form": form}
    )
