"""The addresses of the monthly reports in the back office."""

from accounts.backoffice.access import page
from games.monthly import backoffice

READ = "audit.view_report"

backoffice_patterns = [
    page("reports/", backoffice.list_page, READ, "months"),
    page("reports/<str:month>/", backoffice.month_page, READ, "month"),
]
