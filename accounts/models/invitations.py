"""Invitations to sign up, and the sign-ups that they have let in."""

from django.db import models
from django.utils import timezone

from accounts.models.users import User


class MemberInvitation(models.Model):
    """A link that lets some people sign up. Only the hash of its token is stored."""

    token_hash = models.CharField(max_length=64, unique=True)
    note = models.CharField(max_length=80, default="")
    address = models.EmailField(default="", help_text="Where it was mailed, if it was.")
    places = models.IntegerField(default=1, help_text="How many sign-ups it is for.")
    made_at = models.DateTimeField(default=timezone.now)
    expires_at = models.DateTimeField()
    is_withdrawn = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"invitation {self.pk}"

    @property
    def has_expired(self) -> bool:
        return self.expires_at <= timezone.now()


class Admission(models.Model):
    """A place of an invitation, taken by a sign-up.

    A sign-up with an address that has an account takes one too, though it makes no player.
    Otherwise the free place would show that the address is known.
    """

    invitation = models.ForeignKey(MemberInvitation, models.CASCADE, related_name="admissions")
    username = models.CharField(max_length=30, help_text="In lower case. Empty once it is closed.")
    player = models.ForeignKey(User, models.PROTECT, null=True, related_name="admissions")

    def __str__(self) -> str:
        return f"Admission by invitation {self.invitation_id}"
