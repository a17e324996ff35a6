"""The queue of findings and large wins that nobody has looked into yet."""

from typing import Any
from uuid import UUID

from django import forms
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from accounts.events import Actor
from accounts.models import Action, Event
from accounts.player_pages import PlayerRequest
from accounts.refusals import CannotBeDone
from games.audit import review_queue

SHOWN = 50


class TickedIdsField(forms.TypedMultipleChoiceField):
    """The ids of the ticked items.

    They are not checked against a list of choices, as an item may have left the queue since.
    """

    def valid_value(self, value: str) -> bool:
        return "\0" not in value


class ReviewForm(forms.Form):
    finding = TickedIdsField(required=False)
    win = TickedIdsField(required=False, coerce=UUID)
    note = forms.CharField(max_length=500, error_messages={"required": "Write a note."})

    def clean(self) -> None:
        if not (self.cleaned_data.get("finding") or self.cleaned_data.get("win")):
            raise forms.ValidationError("Tick what you have reviewed.")


def queue(request: HttpRequest, form: ReviewForm | None = None) -> HttpResponse:
    done = Event.objects.filter(action__in=[Action.WIN_REVIEWED, Action.FINDING_REVIEWED])
    context: dict[str, Any] = {
        "form": form or ReviewForm(),
        "shown": SHOWN,
        "large_cents": settings.CASINO_LARGE_WIN_CENTS,
        "findings": review_queue.waiting_findings()[:SHOWN],
        "wins": review_queue.waiting_wins().prefetch_related("player", "side_bet")[:SHOWN],
        "events": done.select_related("actor", "player").order_by("-made_at")[:10],
    }
    return render(request, "backoffice/reviews.html", context)


def mark(request: PlayerRequest) -> HttpResponse:
    form = ReviewForm(request.POST)
    if form.is_valid():
        typed = form.cleaned_data
        try:
            count = review_queue.review(
                Actor(request.user, typed["note"]), typed["finding"], typed["win"]
            )
            messages.success(
                request, f"{count} marked as reviewed." if count else "Already reviewed."
            )
            return redirect("backoffice:reviews")
        except CannotBeDone as refusal:
            form.add_error(None, str(refusal))
    return queue(request, form)
