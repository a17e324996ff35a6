from base64 import b64encode
from typing import Any

from csp.decorators import csp
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern, path
from django.utils import timezone
from django.utils.html import format_html
from django.views.decorators.clickjacking import xframe_options_sameorigin

from accounts.money import dollars
from casino.backoffice.read_only import ReadOnlyAdmin
from games.audit import jobs, mail, seal
from games.audit.models import Day, Report, Review, verdict

# A small day is audited while the operator waits. The workers take over a larger one.
WAIT_SECONDS = 5

# Mail is styled inline, so it is shown in a frame that may use only styles and its chart.
mail_frame = csp(
    {
        "default-src": ["'none'"],
        "style-src": ["'unsafe-inline'"],
        "img-src": ["data:"],
        "frame-ancestors": ["'self'"],
    }
)


def require(request: HttpRequest, permission: str) -> None:
    if request.method != "POST" or not request.user.has_perm(permission):
        raise PermissionDenied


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
        return super().get_queryset(request).defer("html", "chart", "csv")

    def get_urls(self) -> list[URLPattern]:
        guarded = self.admin_site.admin_view
        show_mail: Any = xframe_options_sameorigin(guarded(self.show_mail))
        return [
            path("today/", guarded(self.audit_today), name="audit_today"),
            path("<int:report_id>/mail/", mail_frame(show_mail), name="audit_mail"),
            path("<int:report_id>/csv/", guarded(self.download_csv), name="audit_csv"),
            path("<int:report_id>/recheck/", guarded(self.recheck), name="audit_recheck"),
            path("<int:report_id>/review/", guarded(self.review), name="audit_review"),
            *super().get_urls(),
        ]

    def audit_today(self, request: HttpRequest) -> HttpResponse:
        require(request, "audit.add_report")
        report = jobs.finish(jobs.begin_today(mail_after=timezone.now()), WAIT_SECONDS)
        mail.send_now(report)
        return redirect(report.get_admin_url())

    def recheck(self, request: HttpRequest, report_id: int) -> HttpResponse:
        require(request, "audit.add_report")
        report = get_object_or_404(Report, pk=report_id, date__in=Day.objects.values("date"))
        typed = request.POST.get("seal", "").strip()
        try:
            expected_seal = typed and seal.as_typed(typed)
        except ValueError as error:
            messages.error(request, f"That {error}.")
            return redirect(report.get_admin_url())
        again = jobs.finish(jobs.begin_recheck(report.date, expected_seal), WAIT_SECONDS)
        return redirect(again.get_admin_url())

    def review(self, request: HttpRequest, report_id: int) -> HttpResponse:
        require(request, "audit.add_review")
        report = get_object_or_404(Report, pk=report_id)
        note, ticked = (
            request.POST.get("note", "").replace("\0", "").strip(),
            set(request.POST.getlist("finding")),
        )
        chosen = ticked.intersection(report.unreviewed().values_list("fingerprint", flat=True))
        if note and chosen:
            reviews = [
                Review(fingerprint=each, operator_id=request.user.pk, note=note) for each in chosen
            ]
            Review.objects.bulk_create(reviews, ignore_conflicts=True)
            messages.success(request, "Reviewed. From the next audit on, they are listed as known.")
        else:
            messages.error(request, "Tick at least one finding, and write a note.")
        return redirect(report.get_admin_url())

    def show_mail(self, request: HttpRequest, report_id: int) -> HttpResponse:
        report = self._readable(request, report_id)
        chart = f"data:image/png;base64,{b64encode(report.chart).decode()}"
        return HttpResponse(report.html.replace("cid:chart@casino", chart))

    def download_csv(self, request: HttpRequest, report_id: int) -> HttpResponse:
        report = self._readable(request, report_id)
        headers = {"Content-Disposition": f'attachment; filename="audit-{report.date}.csv"'}
        return HttpResponse(report.csv, "text/csv; charset=utf-8", headers=headers)

    def _readable(self, request: HttpRequest, report_id: int) -> Report:
        if not self.has_view_permission(request):
            raise PermissionDenied
        return get_object_or_404(Report, pk=report_id)

    @admin.display(ordering="date")
    def day(self, report: Report) -> str:
        return report.date.isoformat()

    @admin.display(description="Verdict")
    def result(self, report: Report) -> str:
        if report.is_overdue:
            return format_html('<strong class="failed">{}</strong>', "FAILED to finish")
        if report.finished_at is None:
            return "not finished"
        style = "failed" if report.failures else "clean"
        return format_html('<strong class="{}">{}</strong>', style, verdict(report.failures))

    def hands(self, report: Report) -> str:
        return f"{report.figures['hands']:,}" if report.figures else "–"

    def staked(self, report: Report) -> str:
        return dollars(report.figures["staked_cents"]) if report.figures else "–"

    def paid(self, report: Report) -> str:
        return dollars(report.figures["paid_cents"]) if report.figures else "–"
