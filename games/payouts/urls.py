"""The addresses of the payout review."""

from accounts.backoffice.access import page
from games.payouts import backoffice

backoffice_patterns = [
    page("payouts/", backoffice.review_page, "payouts.view_total", "payouts"),
    page("payouts/csv/", backoffice.download_review, "payouts.view_total", "payouts_csv"),
]
