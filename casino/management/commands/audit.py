import json
import re
from datetime import date
from typing import Any

from django.core.management import CommandParser
from django.utils import timezone

from casino.management.base import BadInput, CasinoCommand, argument, require_database
from games.audit import days, jobs, mail
from games.audit.models import Report


def read_date(text: str) -> date:
    named = {"today": timezone.localdate(), "yesterday": timezone.localdate() - days.ONE_DAY}
    try:
        day = named.get(text.lower()) or date.fromisoformat(re.sub("[/.]", "-", text))
    except ValueError:
        day = date.min
    if day.year < 2000:
        raise ValueError("must be a date from 2000 on as YYYY-MM-DD, or today")
    return day


def read_seal(text: str) -> str:
    seal = "".join(text.lower().split())
    if not re.fullmatch("[0-9a-f]{64}", seal):
        raise ValueError("must be the 64 hex digits of a seal")
    return seal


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
            type=argument(read_seal, "--expect"),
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

        if any(each.findings.exists() for each in reports):
            raise SystemExit(1)
        if options["email"] and not report.mailed_at:
            raise SystemExit(2)


def as_json(report: Report) -> dict[str, Any]:
    findings = [
        {
            "code": finding.code,
            "message": finding.message,
            "expected": finding.expected,
            "found": finding.found,
        }
        | ({"hand": str(finding.hand_id)} if finding.hand_id else {})
        | ({"player": finding.player_id} if finding.player_id else {})
        for finding in report.findings.all()
    ]
    return {
        "date": report.date.isoformat(),
        **report.figures,
        "seal": report.seal or None,
        "findings": findings,
    }
