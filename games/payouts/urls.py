"""The addresses of the payout review."""

from accounts.backoffice.access import page
from games.payouts import backoffice

backoffice_patterns = [
    page("payouts/", backoffice.review, "payouts.view_total", "payouts"),
    page("payouts/csv/", backoffice.download, "payouts.view_total", "payouts_csv"),
]
