from django.db import models
from django.db.models import Q
from django.utils import timezone

from accounts.guards import Guard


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
    figures = models.JSONField(default=dict)
    seal = models.CharField(max_length=64, default="")
    subject = models.CharField(max_length=200, default="")
    text = models.TextField(default="")
    html = models.TextField(default="")

    mail_after = models.DateTimeField(null=True, help_text="Empty if no mail was asked for.")
    mailed_at = models.DateTimeField(null=True)
    mail_note = models.TextField(default="", help_text="Who got the mail, or why nobody has yet.")

    guard = Guard(
        open_while="OLD.finished_at IS NULL",
        open_columns=("leased_until", "finished_at", "figures", "seal", "subject", "text", "html"),
        free_columns=("mail_after", "mailed_at", "mail_note"),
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


class Hour(models.Model):
    """An hour of a report: the unit of work that one worker claims."""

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


class Finding(models.Model):
    """Something that is not as it must be. Its hand may be gone, so that is no foreign key."""

    report = models.ForeignKey(Report, models.PROTECT, related_name="findings")
    code = models.CharField(max_length=32)
    message = models.TextField()
    hand_id = models.UUIDField(null=True)
    player_id = models.BigIntegerField(null=True)
    expected = models.TextField()
    found = models.TextField()

    guard = Guard()

    class Meta:
        ordering = ["code", "player_id", "hand_id", "message"]

    def __str__(self) -> str:
        return f"{self.code}: {self.message}"
