"""Whom each month's report has been mailed to. The report itself follows from the sealed days."""

from django.db import models

from core.months import Month
from games.audit.models import DeliveryStatus


class Mailing(models.Model):
    """A month whose report is to be mailed, or has been."""

    first_day = models.DateField(primary_key=True)
    is_done = models.BooleanField(default=False, help_text="Each reader has it, or is refused.")

    def __str__(self) -> str:
        return f"Mailing of {self.month}"

    @property
    def month(self) -> Month:
        return Month(self.first_day)


class Delivery(models.Model):
    """What became of a month's mail to one address."""

    mailing = models.ForeignKey(Mailing, models.CASCADE, related_name="deliveries", db_index=False)
    address = models.CharField(max_length=320)
    fate = models.CharField(max_length=8, choices=DeliveryStatus)
    note = models.TextField()

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["mailing", "address"], name="one_delivery_a_month")
        ]

    def __str__(self) -> str:
        return self.note
