"""The operators' pages about audits: reports, their mail, and the queue of things to review."""

from base64 import b64encode
from collections.abc import Callable
from typing import Any
from uuid import UUID

import django_filters
from csp.decorators import csp
from django import forms
from django.conf import settings
from django.contrib import messages
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.clickjacking import xframe_options_sameorigin

from accounts.access import PlayerRequest
from accounts.backoffice import lists
from accounts.backoffice.access import View
from accounts.backoffice.lists import RecordList
from accounts.events import Actor
from accounts.models import Action, Event
from accounts.refusals import CannotBeDone
from core.downloads import CSV, download
from core.filters import DateFilter, DateRangeFilterSet
from core.http import try_again_soon
from games.audit import mail, mentions, review_queue, seal, services
from games.audit.models import Day, Finding, Purpose, Report
from games.audit.reports.figures import Performance
from games.backoffice import hands
from games.questions.selectors import waiting_questions

REVIEWS_SHOWN = 50

# Mail is styled inline, so it is shown in a frame that may use only styles and its chart.
mail_frame: Callable[[View], View] = csp(
    {
        "default-src": ["'none'"],
        "style-src": ["'unsafe-inline'"],
        "img-src": ["data:", "'self'"],
        "frame-ancestors": ["'self'"],
    }
)


class ReportFilter(DateRangeFilterSet):
    q = lists.text_filter("Date, verdict, seal, code or hand")
    purpose = django_filters.ChoiceFilter(choices=Purpose.choices, label="Kind", empty_label="Any")
    since = DateFilter("date", "gte", label="From")
    until = DateFilter("date", "lte", label="To")

    def search(self, reports: QuerySet[Report], name: str, text: str) -> QuerySet[Report]:
        findings = Finding.objects.filter(
            Q(code__icontains=text) | Q(hand_id__in=hands.find_hand_ids(text))
        )
        found = Q(subject__icontains=text) | Q(seal__iexact=text)
        return reports.filter(found | Q(pk__in=findings.values("report")))


class ReportList(RecordList[Report]):
    name = "reports"
    template_name = "audit/backoffice/reports.html"
    filters = ReportFilter
    newest_by = "date"
    is_searched_by_player = False
    columns = {
        name: name
        for name in ("date", "purpose", "subject", "failures", "seal", "finished_at", "mailed_at")
    } | {"failed_later_in": "later_failure"}

    def get_queryset(self) -> QuerySet[Report]:
        return Report.objects.without_mail().prefetch_related("deliveries")


def report_page(request: HttpRequest, report_id: int) -> HttpResponse:
    report = get_object_or_404(Report, pk=report_id)
    is_being_mailed = mail.is_being_sent(report)
    context: dict[str, Any] = {"report": report, "is_being_mailed": is_being_mailed}
    if report.finished_at:
        performance = Performance(report)
        context["play"] = performance.by_game() | performance.by_band()
        context["text"] = mentions.report_as_text(report)
    response = render(request, "audit/backoffice/report.html", context)
    is_under_way = not report.finished_at and not report.is_overdue
    return try_again_soon(request, response) if is_under_way or is_being_mailed else response


def audit_today(request: PlayerRequest) -> HttpResponse:
    if not (report := services.under_way(timezone.localdate(), Purpose.PROVISIONAL)):
        report = services.begin_today(mail_after=timezone.now())
        Actor(request.user).log(Action.AUDIT_BEGUN, subject=report)
    return redirect(report.get_absolute_url())


def recheck(request: PlayerRequest, report_id: int) -> HttpResponse:
    report = get_object_or_404(Report, pk=report_id, date__in=Day.objects.values("date"))
    typed = request.POST.get("seal", "").strip()
    try:
        expected_seal = typed and seal.read_typed_seal(typed)
    except ValueError as error:
        messages.error(request, f"That {error}.")
        return redirect(report.get_absolute_url())
    if not (again := services.under_way(report.date, Purpose.RECHECK, expected_seal)):
        again = services.begin_recheck(report.date, expected_seal)
        Actor(request.user).log(Action.AUDIT_BEGUN, subject=again)
    return redirect(again.get_absolute_url())


def send_again(request: PlayerRequest, report_id: int) -> HttpResponse:
    report = get_object_or_404(Report.objects.finished(), pk=report_id)
    mail.send_soon(report)
    Actor(request.user).log(Action.AUDIT_MAILED, subject=report)
    return redirect(report.get_absolute_url())


@mail_frame
@xframe_options_sameorigin
def show_mail(request: HttpRequest, report_id: int) -> HttpResponse:
    report = get_object_or_404(Report, pk=report_id)
    chart = f"data:image/png;base64,{b64encode(report.chart).decode()}"
    return HttpResponse(mentions.report_as_html(report).replace("cid:chart@casino", chart))


def download_figures(request: PlayerRequest, report_id: int) -> Any:
    report = get_object_or_404(Report, pk=report_id)
    Actor(request.user).log(Action.EXPORTED, subject=report)
    return download(f"audit-{report.date}.csv", CSV, [report.csv])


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


def review_page(request: HttpRequest, form: ReviewForm | None = None) -> HttpResponse:
    reviews = Action.WIN_REVIEWED, Action.FINDING_REVIEWED, Action.QUESTION_ANSWERED
    done = Event.objects.filter(action__in=reviews)
    context: dict[str, Any] = {
        "form": form or ReviewForm(),
        "shown": REVIEWS_SHOWN,
        "large_cents": settings.CASINO_LARGE_WIN_CENTS,
        "questions": waiting_questions()[:REVIEWS_SHOWN],
        "findings": review_queue.waiting_findings()[:REVIEWS_SHOWN],
        "wins": review_queue.waiting_wins().prefetch_related("player", "side_bet")[:REVIEWS_SHOWN],
        "events": done.select_related("actor", "player").order_by("-made_at", "-pk")[:10],
    }
    return render(request, "audit/backoffice/reviews.html", context)


def mark_reviewed(request: PlayerRequest) -> HttpResponse:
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
    return review_page(request, form)
