"""The audit pages: listing and reading reports, running an audit, and mailing it again."""

from base64 import b64encode
from collections.abc import Callable
from typing import Any

import django_filters
from csp.decorators import csp
from django.contrib import messages
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.clickjacking import xframe_options_sameorigin

from accounts.events import Actor
from accounts.models import Action
from accounts.player_pages import PlayerRequest
from casino.backoffice import search
from casino.backoffice.access import View
from casino.backoffice.record_list import RecordList
from casino.common.downloads import CSV, download
from casino.common.filters import DateFilter, DateRangeFilterSet
from casino.common.try_again import try_again_soon
from games.audit import jobs, mail, mentions, seal
from games.audit.models import Day, Finding, Purpose, Report
from games.audit.reports.performance import Performance

# A small day is audited while the operator waits. The workers take over a larger one.
WAIT_SECONDS = 5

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
    q = search.text_filter("Date, verdict, seal, code or hand")
    purpose = django_filters.ChoiceFilter(choices=Purpose.choices, label="Kind", empty_label="Any")
    since = DateFilter("date", "gte", label="From")
    until = DateFilter("date", "lte", label="To")

    def search(self, reports: QuerySet[Report], name: str, text: str) -> QuerySet[Report]:
        findings = Finding.objects.filter(
            Q(code__icontains=text) | Q(hand_id__in=search.hand_ids(text))
        )
        found = Q(subject__icontains=text) | Q(seal__iexact=text)
        return reports.filter(found | Q(pk__in=findings.values("report")))


class ReportList(RecordList[Report]):
    name = "reports"
    filters = ReportFilter
    newest_by = "date"
    is_searched_by_player = False
    columns = {
        name: name
        for name in ("date", "purpose", "subject", "failures", "seal", "finished_at", "mailed_at")
    } | {"failed_later_in": "later_failure"}

    def get_queryset(self) -> QuerySet[Report]:
        return Report.objects.defer("text", "html", "chart", "csv").prefetch_related("deliveries")


def report_page(request: HttpRequest, report_id: int) -> HttpResponse:
    report = get_object_or_404(Report, pk=report_id)
    context: dict[str, Any] = {
        "report": report,
        "is_being_mailed": mail.is_being_sent(report),
    }
    if report.finished_at:
        performance = Performance(report)
        context["play"] = performance.by_game() | performance.by_band()
        context["text"] = mentions.report_as_text(report)
    response = render(request, "backoffice/report.html", context)
    is_under_way = not report.finished_at and not report.is_overdue
    if is_under_way or context["is_being_mailed"]:
        return try_again_soon(request, response)
    return response


def audit_today(request: PlayerRequest) -> HttpResponse:
    report = _carry_out(request, jobs.begin_today(mail_after=timezone.now()))
    return redirect(report.get_absolute_url())


def recheck(request: PlayerRequest, report_id: int) -> HttpResponse:
    report = get_object_or_404(Report, pk=report_id, date__in=Day.objects.values("date"))
    typed = request.POST.get("seal", "").strip()
    try:
        expected_seal = typed and seal.read_typed_seal(typed)
    except ValueError as error:
        messages.error(request, f"That {error}.")
        return redirect(report.get_absolute_url())
    again = _carry_out(request, jobs.begin_recheck(report.date, expected_seal))
    return redirect(again.get_absolute_url())


def send_again(request: PlayerRequest, report_id: int) -> HttpResponse:
    report = get_object_or_404(Report, pk=report_id, finished_at__isnull=False)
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


def _carry_out(request: PlayerRequest, report: Report) -> Report:
    Actor(request.user).log(Action.AUDIT_BEGUN, subject=report)
    jobs.finish(report, WAIT_SECONDS)
    mail.post_due()
    return report
