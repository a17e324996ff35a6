from typing import Any

from casino.management.base import CasinoCommand
from casino.management.database import require_database
from games.coach import grading
from games.coach.models import Grade
from games.reporting import pricing
from games.reporting.models import Pricing


class Command(CasinoCommand):
    help = "Work out the pay tables' odds, every hand's grade and the daily totals again."

    def handle(self, *args: Any, **options: Any) -> None:
        require_database()
        Pricing.objects.all().delete()
        pricing.price_live_tables()
        grading.start_again()
        grading.catch_up()
        self.stdout.write(f"Graded {Grade.objects.count():,} hands.")
