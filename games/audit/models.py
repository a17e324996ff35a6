"""The audit's records: sealed days, reports, findings, reviews and mail deliveries."""

import datetime
import hashlib
import json
from datetime import timedelta
from functools import cached_property
from typing import Any, Self
from uuid import UUID

from django.db import models
from django.db.models import Q
from django.template.defaultfilters import pluralize
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from core.guards import Guard
from games.audit.faults import Fault
from games.models import Hand

TIME_ALLOWED = timedelta(minutes=30)  # after which an unfinished audit is a failure
# The columns that are saved as a report is finished.
WRITTEN_UP = ("finished_at", "failures", "subject", "text", "html", "has_marks", "chart", "csv")


class Day(models.Model):
    """A sealed gaming day. It starts exactly where the day before it ends."""

    date = models.DateField(primary_key=True)
    starts_at = models.DateTimeField()
    ends_at = models.DateTimeField()
    seal_version = models.SmallIntegerField()
    seal = models.CharField(max_length=64)

    guard = Guard()

    def __str__(self) -> str:
        return self.date.isoformat()


class Purpose(models.TextChoices):
    SEALING = "sealing", "Sealing audit"
    RECHECK = "recheck", "Check of a sealed day"
    PROVISIONAL = "provisional", "Provisional audit"
    EVERYTHING = "everything", "Check of every sealed day, and of today so far"
    WITHDRAWN = "withdrawn", "Withdrawn: made under a wrong clock"


class ReportQuerySet(models.QuerySet["Report"]):
    def finished(self) -> Self:
        return self.filter(finished_at__isnull=False)

    def sealings(self) -> Self:
        """Give the one report of each day that sealed it, or that is about to."""
        return self.filter(purpose=Purpose.SEALING)

    def without_mail(self) -> Self:
        """Leave the large columns unread."""
        return self.defer("text", "html", "chart", "csv")


class Report(models.Model):
    """One audit of one day. Once it is finished, only the state of its mail can change."""

    date = models.DateField()
    purpose = models.CharField(max_length=12, choices=Purpose)
    starts_at = models.DateTimeField()
    ends_at = models.DateTimeField()
    expected_seal = models.CharField(max_length=64, default="")
    begun_at = models.DateTimeField(default=timezone.now)
    leased_until = models.DateTimeField(default=timezone.now)

    finished_at = models.DateTimeField(null=True)
    failures = models.BigIntegerField(default=0, help_text="Findings that nobody had reviewed.")
    figures = models.JSONField(default=dict)
    seal = models.CharField(max_length=64, default="")
    seal_version = models.SmallIntegerField(default=1, help_text="Fixed when the audit begins.")
    subject = models.CharField(max_length=200, default="")
    text = models.TextField(default="")
    html = models.TextField(default="")
    has_marks = models.BooleanField(default=False, help_text="False if 0.2 or earlier wrote it.")
    chart = models.BinaryField(default=b"")
    csv = models.TextField(default="")

    trouble = models.TextField(default="", help_text="The last error that a worker met.")
    alarm_after = models.DateTimeField(null=True, help_text="When to mail that it is not done.")

    mail_after = models.DateTimeField(null=True, help_text="Empty if no mail was asked for.")
    mailed_at = models.DateTimeField(null=True)
    mail_note = models.TextField(default="", help_text="Who got the mail, or why nobody has yet.")

    objects = ReportQuerySet.as_manager()
    guard = Guard(
        open_while="OLD.finished_at IS NULL",
        open_columns=("leased_until", "figures", "seal", "trouble", *WRITTEN_UP),
        free_columns=("mail_after", "mailed_at", "mail_note", "alarm_after"),
    )

    class Meta:
        verbose_name = "audit report"
        constraints = [
            models.UniqueConstraint(
                fields=["date"], condition=Q(purpose="sealing"), name="one_sealing_report_a_day"
            )
        ]

    def __str__(self) -> str:
        return f"{self.get_purpose_display()}, {self.date}"

    def get_absolute_url(self) -> str:
        return reverse("backoffice:report", args=[self.pk])

    @property
    def first_day(self) -> datetime.date:
        """The first day that this report's mail covers. A run of quiet days is one mail."""
        return datetime.date.fromisoformat(self.figures.get("quiet_since", self.date.isoformat()))

    @property
    def is_of_a_whole_day(self) -> bool:
        return self.purpose in (Purpose.SEALING, Purpose.RECHECK)

    @property
    def is_mail_waiting(self) -> bool:
        return bool(self.finished_at and self.mail_after and not self.mailed_at)

    @property
    def mail_missed_someone(self) -> bool:
        """Whether the mail has reached only some of its readers."""
        fates = {each.fate for each in self.deliveries.all()}
        return DeliveryStatus.SENT in fates and len(fates) > 1

    @property
    def is_overdue(self) -> bool:
        return self.finished_at is None and timezone.now() >= self.begun_at + TIME_ALLOWED

    @property
    def verdict(self) -> str:
        if not self.finished_at:
            return "FAILED to finish" if self.is_overdue else "not finished"
        count = self.failures
        return f"FAILED, {count:,} finding{pluralize(count)}" if count else "clean"

    def later_failures(self) -> "models.QuerySet[Report]":
        """Give the audits since this one that failed its day, or found that day changed."""
        of_this_day = Finding.objects.filter(code="broken_seal", values__date=str(self.date))
        later = Report.objects.filter(pk__gt=self.pk, failures__gt=0).order_by("pk")
        later = later.exclude(purpose=Purpose.WITHDRAWN).without_mail()
        return later.filter(Q(date=self.date) | Q(pk__in=of_this_day.values("report")))

    @cached_property
    def later_failure(self) -> "Report | None":
        return self.later_failures().last()

    def unreviewed(self) -> "models.QuerySet[Finding]":
        return self.findings.exclude(fingerprint__in=Review.objects.values("fingerprint"))

    def reviewed(self) -> "models.QuerySet[Finding]":
        return self.findings.filter(fingerprint__in=Review.objects.values("fingerprint"))


class DeliveryStatus(models.TextChoices):
    SENT = "sent"
    WAITING = "waiting"
    REFUSED = "refused"


class Delivery(models.Model):
    """What became of a report's mail to one address."""

    report = models.ForeignKey(Report, models.CASCADE, related_name="deliveries", db_index=False)
    address = models.CharField(max_length=320)
    fate = models.CharField(max_length=8, choices=DeliveryStatus)
    note = models.TextField()
    tried_at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["report", "address"], name="one_delivery")]

    def __str__(self) -> str:
        return self.note


class Hour(models.Model):
    """An hour of a report: the unit of work that one worker claims.

    Its `result` has its sums and its digests. The sums are dropped when the day is summed.
    """

    report = models.ForeignKey(Report, models.PROTECT, related_name="hours")
    starts_at = models.DateTimeField()
    ends_at = models.DateTimeField()
    leased_until = models.DateTimeField(default=timezone.now)
    result = models.JSONField(null=True)

    class Meta:
        indexes = [
            models.Index(fields=["report"], condition=Q(result__isnull=True), name="hours_to_do")
        ]

    def __str__(self) -> str:
        return f"{self.starts_at:%Y-%m-%d %H:%M} UTC"

    @staticmethod
    def result_without_sums(digests: list[str]) -> dict[str, object]:
        return {"tally": {}, "notices": [], "digests": digests}


class Finding(models.Model):
    """A fault that an audit found, as a code and values. `wording.py` has its sentences.

    Its hand may be gone, so `hand_id` is not a foreign key.
    """

    report = models.ForeignKey(Report, models.PROTECT, related_name="findings")
    code = models.CharField(max_length=32)
    fault = models.CharField(max_length=64, default="")
    values = models.JSONField(default=dict)
    hand_id = models.UUIDField(null=True)
    player_id = models.BigIntegerField(null=True)
    fingerprint = models.CharField(max_length=64)

    # Versions 0.1 and 0.2 stored these in place of `fault` and `values`.
    old_message = models.TextField(default="", db_column="message")
    old_expected = models.TextField(default="", db_column="expected")
    old_found = models.TextField(default="", db_column="found")
    old_identity = models.TextField(default="", db_column="identity")

    guard = Guard()

    class Meta:
        ordering = ["code", "player_id", "hand_id", "pk"]

    def __str__(self) -> str:
        return self.fault or self.code

    @classmethod
    def of(
        cls,
        fault: Fault,
        hand_id: UUID | str | None = None,
        player_id: int | None = None,
        details: dict[str, Any] | None = None,
        **values: Any,
    ) -> Self:
        """Make an unsaved finding. `details` are values that may differ when it is found again.

        All else is its fingerprint, so renaming or adding a value would undo its reviews.
        """
        facts = json.dumps([fault, hand_id, player_id, values], sort_keys=True, default=str)
        return cls(
            code=fault.code,
            fault=fault.value,
            values=json.loads(json.dumps(values | (details or {}), default=str)),
            hand_id=UUID(str(hand_id)) if hand_id else None,
            player_id=player_id,
            fingerprint=hashlib.sha256(facts.encode()).hexdigest(),
        )

    def review(self) -> "Review | None":
        return Review.objects.filter(fingerprint=self.fingerprint).first()


class Review(models.Model):
    """An operator's note on a finding, which from then on is known and fails no audit."""

    fingerprint = models.CharField(max_length=64, primary_key=True)
    operator = models.ForeignKey(User, models.PROTECT, related_name="+")
    note = models.TextField()
    made_at = models.DateTimeField(default=timezone.now)

    guard = Guard()

    def __str__(self) -> str:
        return f"Review of finding {self.pk}"


class WinReview(models.Model):
    """An operator's note on a large win that they have looked into."""

    hand = models.OneToOneField(Hand, models.PROTECT, primary_key=True, related_name="review")
    operator = models.ForeignKey(User, models.PROTECT, related_name="+")
    note = models.TextField()
    made_at = models.DateTimeField(default=timezone.now)

    guard = Guard()

    def __str__(self) -> str:
        return f"Review of hand {self.pk}"


class PlayerLuck(models.Model):
    """A player's log likelihood ratios, summed over all days up to a sealed day they played on."""

    player_id = models.BigIntegerField()
    date = models.DateField()
    logs = models.JSONField()

    guard = Guard()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player_id", "date"], name="luck_once_a_day")
        ]

    def __str__(self) -> str:
        return f"Luck of player {self.player_id} up to {self.date}"


class GamesToDate(models.Model):
    """Each game's sums over all days up to a sealed one. Any period is the difference of two."""

    date = models.DateField(primary_key=True)
    games = models.JSONField()

    guard = Guard()

    def __str__(self) -> str:
        return f"Games up to {self.date}"
