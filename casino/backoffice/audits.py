from typing import Any

from csp.decorators import csp
from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db.models import Count, QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseNotAllowed
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern, path
from django.utils import timezone
from django.utils.html import format_html
from django.views.decorators.clickjacking import xframe_options_sameorigin

from accounts.money import dollars
from casino.backoffice.read_only import ReadOnlyAdmin
from games.audit import jobs, mail
from games.audit.models import Report
from games.audit.report import verdict

# A small day is audited while the operator waits. The workers take over a larger one.
WAIT_SECONDS = 5

# Mail is styled inline, so it is shown in a frame that may use styles and nothing else.
mail_frame = csp(
    {"default-src": ["'none'"], "style-src": ["'unsafe-inline'"], "frame-ancestors": ["'self'"]}
)


@admin.register(Report)
class ReportAdmin(ReadOnlyAdmin[Report]):
    list_display = ("day", "purpose", "result", "hands", "staked", "paid", "begun_at", "mailed_at")
    list_filter = ("purpose",)
    ordering = ("-date", "-id")
    search_fields = ("date", "subject", "seal", "findings__code", "findings__hand_id")
    search_help_text = "A date as YYYY-MM-DD, a verdict, a seal, a finding's code or its hand."
    fields = ("day", "purpose", "result", "begun_at", "finished_at", "mailed_at", "mail_note")
    change_list_template = "backoffice/reports.html"
    change_form_template = "backoffice/report.html"

    def get_queryset(self, request: HttpRequest) -> QuerySet[Report]:
        return super().get_queryset(request).annotate(failures=Count("findings", distinct=True))

    def get_urls(self) -> list[URLPattern]:
        guarded = self.admin_site.admin_view
        show_mail: Any = xframe_options_sameorigin(guarded(self.show_mail))
        return [
            path("today/", guarded(self.audit_today), name="audit_today"),
            path("<int:report_id>/mail/", mail_frame(show_mail), name="audit_mail"),
            *super().get_urls(),
        ]

    def audit_today(self, request: HttpRequest) -> HttpResponse:
        if not request.user.has_perm("audit.add_report"):
            raise PermissionDenied
        if request.method != "POST":
            return HttpResponseNotAllowed(["POST"])
        report = jobs.finish(jobs.begin_today(mail_after=timezone.now()), WAIT_SECONDS)
        mail.send_now(report)
        return redirect("admin:audit_report_change", report.pk)

    def show_mail(self, request: HttpRequest, report_id: int) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        return HttpResponse(get_object_or_404(Report, pk=report_id).html)

    @admin.display(ordering="date")
    def day(self, report: Report) -> str:
        return report.date.isoformat()

    @admin.display(description="Verdict")
    def result(self, report: Report) -> str:
        if report.finished_at is None:
            return "not finished"
        failures: int = report.failures  # type: ignore[attr-defined]
        style = "failed" if failures else "clean"
        return format_html('<strong class="{}">{}</strong>', style, verdict(failures))

    def hands(self, report: Report) -> str:
        return f"{report.figures['hands']:,}" if report.figures else "–"

    def staked(self, report: Report) -> str:
        return dollars(report.figures["staked_cents"]) if report.figures else "–"

    def paid(self, report: Report) -> str:
        return dollars(report.figures["paid_cents"]) if report.figures else "–"
