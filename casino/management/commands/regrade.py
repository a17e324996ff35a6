from typing import Any

from casino.management.base import CasinoCommand
from casino.management.database import require_database
from games.coach.grading import TO_GRADE
from games.coach.models import Grade
from games.payouts.services import TO_TOTAL, store_prices_again


class Command(CasinoCommand):
    help = "Work out the pay tables' odds, every hand's grade and the daily totals again."

    def handle(self, *args: Any, **options: Any) -> None:
        require_database()
        store_prices_again()
        for backlog in (TO_TOTAL, TO_GRADE):
            backlog.start_again()
            backlog.catch_up()
        self.stdout.write(f"Graded {Grade.objects.count():,} hands.")
