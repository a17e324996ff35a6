from typing import Any

from casino.management.base import CasinoCommand
from casino.management.database import require_database
from games.coach.grading import TO_GRADE
from games.coach.models import Grade
from games.payouts.services import TO_TOTAL, store_prices_again


class Command(CasinoCommand):
    help = "Work out the pay tables' odds, every hand's grade, trophies and daily totals again."

    def handle(self, *args: Any, **options: Any) -> None:
        require_database()
        store_prices_again()
        # Both start again first, so that the worker finishes both if this command is stopped.
        TO_TOTAL.start_again()
        TO_GRADE.start_again()
        TO_TOTAL.catch_up()
        TO_GRADE.catch_up()
        self.stdout.write(f"Graded {Grade.objects.count():,} hands.")
