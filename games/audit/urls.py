"""The addresses of the audit's pages in the back office."""

from accounts.backoffice.access import action, list_and_download, page
from games.audit import backoffice

READ, RUN = "audit.view_report", "audit.add_report"
_REPORT = "audit/report/<int:report_id>"

backoffice_patterns = [
    *list_and_download("audit/report/", backoffice.ReportList, READ),
    action("audit/report/today/", backoffice.audit_today, RUN, "audit_today"),
    page(f"{_REPORT}/change/", backoffice.report_page, READ, "report"),
    page(f"{_REPORT}/mail/", backoffice.show_mail, READ, "audit_mail"),
    page(f"{_REPORT}/csv/", backoffice.download_figures, READ, "audit_csv"),
    action(f"{_REPORT}/recheck/", backoffice.recheck, RUN, "audit_recheck"),
    action(f"{_REPORT}/send/", backoffice.send_again, RUN, "audit_send"),
    page("reviews/", backoffice.review_page, READ, "reviews"),
    action("reviews/mark/", backoffice.mark_reviewed, "audit.add_review", "reviews_mark"),
]
