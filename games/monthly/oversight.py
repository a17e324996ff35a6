"""What a committee should look into: adjustments, and findings with their reviews.

Nobody is named. A finding gives a player's number, which only an operator can look up.
"""

from datetime import date
from typing import NamedTuple

from django.db.models import Count, Exists, Max, Min, OuterRef, Q, Sum
from django.db.models.functions import Abs

from accounts.models import Action, Event, Transfer, TransferKind
from core import gaming_day
from games.audit import formatting, mentions
from games.audit.models import Finding, Purpose, Report, Review
from games.monthly.periods import Period

LISTED = 10


class Adjustment(NamedTuple):
    day: date
    amount_cents: int
    reason: str


class Adjustments(NamedTuple):
    credits: int
    credited_cents: int
    debits: int
    debited_cents: int
    largest: list[Adjustment]

    @property
    def left_out(self) -> int:
        return self.credits + self.debits - len(self.largest)


class ListedFinding(NamedTuple):
    day: date  # of the first audit that found it
    code: str
    player: int | None
    message: str
    expected: str
    found: str
    reviewed_on: date | None
    note: str | None


class Findings(NamedTuple):
    total: int
    unreviewed: int
    listed: list[ListedFinding]

    @property
    def left_out(self) -> int:
        return self.total - len(self.listed)


def adjustments(period: Period) -> Adjustments:
    made = Transfer.objects.filter(
        kind=TransferKind.ADJUSTMENT, made_at__gte=period.starts_at, made_at__lt=period.ends_at
    )
    is_a_credit = Q(amount_cents__gt=0)
    sums = made.aggregate(
        credits=Count("pk", filter=is_a_credit),
        credited_cents=Sum("amount_cents", filter=is_a_credit, default=0),
        debits=Count("pk", filter=~is_a_credit),
        debited_cents=Sum(Abs("amount_cents"), filter=~is_a_credit, default=0),
    )
    largest = list(made.order_by(Abs("amount_cents").desc(), "pk")[:LISTED])
    events = Event.objects.filter(action=Action.ADJUSTED, subject__in=[row.key for row in largest])
    reasons = dict(events.values_list("subject", "reason"))
    listed = [
        Adjustment(gaming_day.of(row.made_at), row.amount_cents, _line(reasons.get(row.key, "")))
        for row in largest
    ]
    return Adjustments(**sums, largest=listed)


def findings(period: Period) -> Findings:
    """Give each fault once, however many audits found it, and those not reviewed first.

    They are those of the period's audits, and of any later one that found its days changed.
    """
    days = period.first_day, period.last_day
    audits = Report.objects.finished().exclude(purpose=Purpose.WITHDRAWN)
    of_its_audits = Q(report__in=audits.filter(date__range=days).values("pk"))
    of_its_days = Q(
        report__in=audits.values("pk"),
        code__in=["broken_seal", "broken_chain"],
        values__date__startswith=str(period.month),
    )
    found = Finding.objects.filter(of_its_audits | of_its_days).order_by()
    faults = found.values("fingerprint").annotate(
        is_reviewed=Exists(Review.objects.filter(pk=OuterRef("fingerprint"))),
        first_day=Min("report__date"),
        latest=Max("pk"),
    )
    listed = [
        _worded(Finding.objects.get(pk=fault["latest"]), fault["first_day"])
        for fault in faults.order_by("is_reviewed", "first_day", "latest")[:LISTED]
    ]
    return Findings(faults.count(), faults.filter(is_reviewed=False).count(), listed)


def _worded(finding: Finding, day: date) -> ListedFinding:
    worded, review = formatting.of_finding(finding), finding.review()
    message, expected, found = map(mentions.without_marks, (worded.headline, *worded.contrast))
    reviewed_on, note = (
        (gaming_day.of(review.made_at), _line(review.note)) if review else (None, None)
    )
    return ListedFinding(
        day, finding.code, finding.player_id, message, expected, found, reviewed_on, note
    )


def _line(typed: str) -> str:
    """Put what someone typed on one line, so that in plain text it passes for no other."""
    return " ".join(typed.split())
