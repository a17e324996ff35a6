import json
import re
from datetime import date
from typing import Any

from django.core.management import CommandParser
from django.utils import timezone

from casino.management.base import BadInput, CasinoCommand, argument, require_database
from games.audit import days, jobs, mail, seal
from games.audit.models import Finding, Report


def read_date(text: str) -> date:
    named = {"today": timezone.localdate(), "yesterday": timezone.localdate() - days.ONE_DAY}
    try:
        day = named.get(text.lower()) or date.fromisoformat(re.sub("[/.]", "-", text))
    except ValueError:
        day = date.min
    if day.year < 2000:
        raise ValueError("must be a date from 2000 on as YYYY-MM-DD, or today")
    return day


class Command(CasinoCommand):
    help = "Audit one gaming day, after any earlier day not yet sealed."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--date",
            type=argument(read_date, "--date"),
            help="YYYY-MM-DD or today (default: yesterday)",
        )
        parser.add_argument("--email", action="store_true", help="mail the report")
        parser.add_argument(
            "--expect",
            type=argument(seal.as_typed, "--expect"),
            metavar="SEAL",
            help="check the day against the seal in its mail",
        )
        parser.add_argument("--json", action="store_true", help="print JSON")

    def handle(self, *args: Any, **options: Any) -> None:
        require_database()
        day = options["date"] or read_date("yesterday")
        try:
            *earlier, report = reports = list(jobs.audit(day, options["expect"] or ""))
        except jobs.CannotAudit as error:
            raise BadInput(error) from None

        for caught_up in earlier:
            self.stderr.write(caught_up.subject, style_func=str)
        self.stdout.write(json.dumps(as_json(report), indent=2) if options["json"] else report.text)
        if options["email"]:
            for each in reports:
                mail.send_now(each)
            self.stderr.write(report.mail_note, style_func=str)

        if any(each.failures for each in reports):
            raise SystemExit(1)
        if options["email"] and not report.mailed_at:
            raise SystemExit(2)


def as_json(report: Report) -> dict[str, Any]:
    figures = {
        name: value for name, value in report.figures.items() if name not in ("games", "pay_tables")
    }
    return {
        "date": report.date.isoformat(),
        **figures,
        "seal": report.seal or None,
        "findings": [*map(finding_as_json, report.unreviewed())],
        "known": [*map(finding_as_json, report.reviewed())],
    }


def finding_as_json(finding: Finding) -> dict[str, Any]:
    at_fault = {"hand": finding.hand_id and str(finding.hand_id), "player": finding.player_id}
    facts = {name: getattr(finding, name) for name in ("code", "message", "expected", "found")}
    return facts | {name: value for name, value in at_fault.items() if value}
