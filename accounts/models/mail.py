"""Mail that is waiting to be sent."""

from django.db import models
from django.utils import timezone


class OutgoingMail(models.Model):
    """A mail to a player. It is deleted once sent, and emptied if it is given up."""

    encrypted = models.TextField()
    posted_at = models.DateTimeField(default=timezone.now)
    send_after = models.DateTimeField(default=timezone.now, help_text="It is also the lease.")
    failures = models.IntegerField(default=0)
    is_address_at_fault = models.BooleanField(default=False, help_text="In the last failure.")
    given_up_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"Mail posted at {self.posted_at}"
