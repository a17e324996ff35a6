"""The activity log: who did what, and why."""

from typing import Any

from django.db import models
from django.utils import timezone

from accounts.models.money import Books
from accounts.models.users import User
from core.guards import Guard


class Action(models.TextChoices):
    ADJUSTED = "adjusted", "Balance adjusted"
    WALLET_REPAIRED = "wallet_repaired", "Wallet set back to its ledger"
    SUSPENDED = "suspended", "Player suspended"
    REINSTATED = "reinstated", "Player reinstated"
    HAND_FINISHED = "hand_finished", "Open hand finished"
    SECOND_FACTOR_RESET = "second_factor_reset", "Second factor reset"
    APPOINTED = "appointed", "Role changed"
    ACCESS_RECOVERED = "access_recovered", "Manager’s access recovered"
    TABLE_PUBLISHED = "table_published", "Pay table published"
    GAME_CLOSED = "game_closed", "Game closed"
    GAME_REOPENED = "game_reopened", "Game reopened"
    JACKPOT_PUBLISHED = "jackpot_published", "Side bet’s amounts published"
    SIDE_BET_CLOSED = "side_bet_closed", "Side bet closed"
    SIDE_BET_REOPENED = "side_bet_reopened", "Side bet reopened"
    TOURNAMENT_MADE = "tournament_made", "Tournament made"
    TOURNAMENT_RETIMED = "tournament_retimed", "Tournament started, extended or ended"
    TOURNAMENT_LISTED = "tournament_listed", "Tournament listed or unlisted"
    REPEATS_STOPPED = "repeats_stopped", "Weekly tournament stopped"
    ENTRANT_REMOVED = "entrant_removed", "Entrant removed"
    ENTRANT_LEFT = "entrant_left", "Entrant left a tournament"
    TOURNAMENT_CONFIRMED = "tournament_confirmed", "Standings confirmed"
    WIN_REVIEWED = "win_reviewed", "Large win reviewed"
    FINDING_REVIEWED = "finding_reviewed", "Finding reviewed"
    AUDIT_BEGUN = "audit_begun", "Audit begun"
    AUDIT_MAILED = "audit_mailed", "Audit mailed again"
    EXPORTED = "exported", "List downloaded"
    RESTORED = "restored", "Backup restored"
    REKEYED = "rekeyed", "Dealing key changed"
    SECRET_KEY_CHANGED = "secret_key_changed", "Secret key changed"
    CLOCK_REWOUND = "clock_rewound", "Records rewound after a wrong clock"
    GUARDS_PUT_BACK = "guards_put_back", "Missing guards put back"
    LIMIT_SET = "limit_set", "Loss limit changed"
    TIMED_OUT = "timed_out", "Time-out begun"
    ACCOUNT_CLOSED = "account_closed", "Account closed"
    GUEST_SIGNED_UP = "guest_signed_up", "Guest signed up"
    SITE_CHANGED = "site_changed", "Site’s name, logo or welcome changed"
    NOTICES_CHANGED = "notices_changed", "Announcement or About page changed"
    SIGN_UP_CHANGED = "sign_up_changed", "Sign-up opened, or made by invitation"
    INVITED = "invited", "Invitation made"
    INVITATION_WITHDRAWN = "invitation_withdrawn", "Invitation withdrawn"
    NAME_SHOWN = "name_shown", "Chose to be named in the club"
    NAME_HIDDEN = "name_hidden", "Chose not to be named in the club"
    NAME_CLEARED = "name_cleared", "Display name cleared"
    NAME_LOCKED = "name_locked", "Display name locked"
    NAME_UNLOCKED = "name_unlocked", "Display name unlocked"
    QUESTION_ANSWERED = "question_answered", "Question about a hand answered"
    AMOUNTS_CHANGED = "amounts_changed", "Starting or refill amount changed"
    LINK_WITHDRAWN = "link_withdrawn", "Link to a hand withdrawn"
    SIGN_IN_CHANGED = "sign_in_changed", "Password, address or second factor changed"
    SIGN_IN_FAILED = "sign_in_failed", "Sign-in failed"


class Event(models.Model):
    """A log entry: who did what, to whom and why. Commands and strangers have no actor."""

    made_at = models.DateTimeField(default=timezone.now, db_index=True)
    action = models.CharField(max_length=24, choices=Action)
    actor = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    player = models.ForeignKey(User, models.PROTECT, null=True, related_name="events")
    subject = models.CharField(max_length=80, default="", help_text="A hand, game, day or list.")
    reason = models.TextField(default="")
    before = models.JSONField(default=dict)
    after = models.JSONField(default=dict)

    guard = Guard()

    class Meta:
        indexes = [models.Index(fields=["action", "made_at"], name="events_by_action")]

    def __str__(self) -> str:
        return self.get_action_display()

    def save(self, *args: Any, **kwargs: Any) -> None:
        """Save the event, dating it after any sealed day, whose audit could not report it."""
        self.made_at = Books.first_open_time(self.made_at)
        super().save(*args, **kwargs)
