import json
from datetime import date
from itertools import pairwise
from typing import Any

from django.core.management import CommandParser

from casino.management.arguments import read_date
from casino.management.base import BadInput, CasinoCommand, argument
from casino.management.database import require_database
from games.audit import formatting, mail, mentions, seal
from games.audit import services as audit_services
from games.audit.models import DeliveryStatus, Report
from games.audit.reports.figures import DayBooks


class Command(CasinoCommand):
    help = "Audit one gaming day, after any earlier day not yet sealed."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--date",
            type=argument(read_date, "--date"),
            help="YYYY-MM-DD or today (default: yesterday)",
        )
        parser.add_argument(
            "--all", action="store_true", help="check every sealed day again, and their chain"
        )
        parser.add_argument("--email", action="store_true", help="mail the report")
        parser.add_argument(
            "--expect",
            type=argument(seal.read_typed_seal, "--expect"),
            metavar="SEAL",
            help="check the day against the seal in its mail",
        )
        parser.add_argument("--json", action="store_true", help="print JSON")

    def handle(self, *args: Any, **options: Any) -> None:
        require_database()
        *_, report = reports = audit(options["all"], options["date"], options["expect"])

        # A quiet day that the next report covers needs neither a line nor a mail of its own.
        apart = [each for each, after in pairwise(reports) if after.first_day > each.date]
        for caught_up in apart:
            self.stderr.write(caught_up.subject, style_func=str)
        if options["json"]:
            self.stdout.write(json.dumps(as_json(report), indent=2))
        else:
            self.stdout.write(mentions.report_as_text(report))
        if options["email"]:
            for each in (*apart, report):
                mail.send_now(each)
            self.stderr.write(report.mail_note, style_func=str)

        if any(each.failures for each in reports):
            raise SystemExit(1)
        is_refused = report.deliveries.filter(fate=DeliveryStatus.REFUSED).exists()
        if options["email"] and (is_refused or not report.mailed_at):
            raise SystemExit(2)


def audit(is_everything: bool, day: date | None, expected_seal: str | None) -> list[Report]:
    if is_everything and (day or expected_seal):
        raise BadInput("--all checks every day, so it takes no --date or --expect.")
    if is_everything:
        return [audit_services.finish(audit_services.begin_everything())]
    try:
        return list(audit_services.audit(day or read_date("yesterday"), expected_seal or ""))
    except audit_services.CannotAudit as error:
        raise BadInput(error) from None


def as_json(report: Report) -> dict[str, Any]:
    figures, play = formatting.of_figures(report.figures), DayBooks(report).play
    figures = {name: each for name, each in figures.items() if name not in ("games", "pay_tables")}
    for kind in figures["notices"]:
        kind["largest"] = [[size, mentions.without_marks(text)] for size, text in kind["largest"]]
    return {
        "date": report.date.isoformat(),
        **figures,
        "total_staked_cents": play.staked_cents,
        "total_paid_cents": play.paid_cents,
        "seal": report.seal or None,
        "findings": [*map(finding_as_json, formatting.of_findings(report.unreviewed()))],
        "known": [*map(finding_as_json, formatting.of_findings(report.reviewed()))],
    }


def finding_as_json(worded: formatting.WordedFinding) -> dict[str, Any]:
    finding = worded.finding
    at_fault = {"hand": finding.hand_id and str(finding.hand_id), "player": finding.player_id}
    words = {
        name: mentions.without_marks(getattr(worded, name))
        for name in ("message", "expected", "found")
    }
    return {"code": finding.code, **words} | {name: id for name, id in at_fault.items() if id}
