"""The findings and large wins that wait for an operator's review."""

from collections.abc import Collection
from uuid import UUID

from django.conf import settings
from django.db import transaction
from django.db.models import Exists, Max, OuterRef, QuerySet

from accounts.events import Actor
from accounts.models import Action, User
from accounts.refusals import CannotBeDone
from accounts.services import operators
from games import selectors as game_selectors
from games.audit.models import Finding, Review, WinReview
from games.models import Hand


def waiting_wins() -> QuerySet[Hand]:
    is_reviewed = Exists(WinReview.objects.filter(hand=OuterRef("pk")))
    return game_selectors.wins_of_at_least(settings.CASINO_LARGE_WIN_CENTS).filter(~is_reviewed)


def waiting_findings() -> QuerySet[Finding]:
    """Give each unreviewed fault once, as it was last found."""
    unreviewed = Finding.objects.exclude(fingerprint__in=Review.objects.values("fingerprint"))
    latest = unreviewed.values("fingerprint").annotate(latest=Max("pk")).values("latest")
    return Finding.objects.filter(pk__in=latest).order_by("-pk")


@transaction.atomic
def review(actor: Actor, fingerprints: Collection[str], hand_ids: Collection[UUID]) -> int:
    """Mark these findings and wins as reviewed, and give how many were still waiting.

    The actor's reason becomes each review's note.
    """
    signed, count = {"operator": actor.user, "note": actor.reason}, 0
    findings = waiting_findings().filter(fingerprint__in=fingerprints)
    hands = waiting_wins().filter(pk__in=hand_ids)
    if actor.user and any(
        rows.filter(player_id=actor.user.pk).exists() for rows in (findings, hands)
    ):
        check_is_the_only_reviewer(actor.user)
    for finding in findings:
        if Review.objects.get_or_create(signed, fingerprint=finding.fingerprint)[1]:
            player_id = User.objects.filter(pk=finding.player_id or 0).values_list("pk", flat=True)
            subject = f"{finding.code} in report {finding.report_id}"
            actor.log(Action.FINDING_REVIEWED, player_id.first(), subject)
            count += 1
    for hand in hands:
        if WinReview.objects.get_or_create(signed, hand=hand)[1]:
            actor.log(Action.WIN_REVIEWED, hand.player_id, hand.id)
            count += 1
    return count


def check_is_the_only_reviewer(operator: User) -> None:
    if any(other != operator for other in operators.operators_who_may("audit.add_review")):
        raise CannotBeDone("One of these is of your own account. Leave it to another manager.")
