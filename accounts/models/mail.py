"""Mail that is waiting to be sent."""

from django.db import models
from django.utils import timezone


class OutgoingMail(models.Model):
    """A mail in the outbox. It is deleted once sent, and emptied if it is given up.

    It holds either its own text, or the `sender` that writes it and that sender's `key` for it.
    """

    encrypted = models.TextField()
    sender = models.CharField(max_length=32, default="")
    key = models.TextField(default="")
    posted_at = models.DateTimeField(default=timezone.now)
    send_after = models.DateTimeField(default=timezone.now, help_text="It is also the lease.")
    failures = models.IntegerField(default=0)
    is_address_at_fault = models.BooleanField(default=False, help_text="In the last failure.")
    given_up_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["sender", "key"], condition=~models.Q(sender=""), name="posted_once"
            )
        ]

    def __str__(self) -> str:
        return f"Mail posted at {self.posted_at}"
