import json
from datetime import date
from typing import Any

from django.core.management import CommandParser

from casino.management.base import BadInput, CasinoCommand, argument
from casino.management.database import require_database
from core import gaming_day
from core.months import Month
from games.audit.mail import NOBODY, recipients
from games.audit.models import DeliveryStatus
from games.monthly import mail, periods
from games.monthly.report import AMOUNTS, MonthlyReport
from games.payouts.play_totals import PlayTotals


class Command(CasinoCommand):
    help = "Report on a month's sealed days: its play, money, findings and members."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--month",
            type=argument(Month.read, "--month"),
            metavar="YYYY-MM",
            help="default: last month",
        )
        parser.add_argument("--email", action="store_true", help="mail the report, even again")
        parser.add_argument("--json", action="store_true", help="print JSON")

    def handle(self, *args: Any, **options: Any) -> None:
        require_database()
        month = options["month"] or Month.of(gaming_day.today()).previous
        try:
            period = periods.of(month)
        except periods.NoReport as reason:
            raise BadInput(reason) from None
        if options["email"] and not period.is_whole:
            raise BadInput(f"Only a whole month is mailed, and only {period.dates} is sealed.")

        report = MonthlyReport(period)
        if options["json"]:
            self.stdout.write(json.dumps(as_json(report), indent=2, default=date.isoformat))
        else:
            self.stdout.write(mail.render(report, "txt"))
        is_undelivered = options["email"] and not self.send(month)
        if report.findings.unreviewed:
            raise SystemExit(1)
        if is_undelivered:
            raise SystemExit(2)

    def send(self, month: Month) -> bool:
        """Mail the report, and say whether every reader has it."""
        if not recipients():
            self.stderr.write(NOBODY)
            return False
        mailing = mail.send_now(month)
        deliveries = mailing.deliveries.all()
        self.stderr.write(" ".join(each.note for each in deliveries), style_func=str)
        return mailing.is_done and all(each.fate == DeliveryStatus.SENT for each in deliveries)


def as_json(report: MonthlyReport) -> dict[str, Any]:
    period, money = report.period, report.money
    adjustments, findings = report.adjustments, report.findings
    return {
        "month": str(period.month),
        "is_whole": period.is_whole,
        "first_day": period.first_day,
        "last_day": period.last_day,
        **amounts(money.total),
        "players": report.members.players,
        "games": {code: amounts(play) for code, play in money.by_game.items()},
        "meter": money.meter or None,
        "opening_cents": money.opening_cents,
        "moved_cents": money.moved_cents,
        "closing_cents": money.closing_cents,
        "members": report.members._asdict(),
        "adjustments": adjustments._asdict()
        | {"largest": [each._asdict() for each in adjustments.largest]},
        "findings": findings._asdict() | {"listed": [each._asdict() for each in findings.listed]},
        "seal": report.last_audit.seal,
    }


def amounts(play: PlayTotals) -> dict[str, int]:
    return {name: getattr(play, name) for name in AMOUNTS}
