"""The findings and large wins that wait for an operator's review."""

from collections.abc import Collection
from uuid import UUID

from django.conf import settings
from django.db import transaction
from django.db.models import BigIntegerField, Exists, F, Max, OuterRef, Q, QuerySet
from django.db.models.functions import Coalesce

from accounts import roles
from accounts.events import Actor
from accounts.models import Action, User
from accounts.refusals import CannotBeDone
from games.audit.models import Finding, Review, WinReview
from games.jackpot.models import MeterRow
from games.models import Hand


def waiting_wins() -> QuerySet[Hand]:
    is_reviewed = Exists(WinReview.objects.filter(hand=OuterRef("pk")))
    is_large = Q(payout_cents__gte=settings.CASINO_LARGE_WIN_CENTS)
    side_prizes = MeterRow.objects.filter(
        is_large, payout_cents__gt=0, hand__review=None, hand__ended_at__isnull=False
    )
    # The ids are listed, because a subquery beside OR would make the database read every hand.
    won_on_the_side = Q(pk__in=list(side_prizes.values_list("hand", flat=True)[:500]))
    large = Hand.objects.filter((is_large & Q(payout_cents__gt=F("stake_cents"))) | won_on_the_side)
    paid = F("payout_cents") + Coalesce("side_bet__payout_cents", 0, output_field=BigIntegerField())
    return large.filter(~is_reviewed).order_by(paid.desc())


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
        _check_is_the_only_reviewer(actor.user)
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


def _check_is_the_only_reviewer(operator: User) -> None:
    if any(other != operator for other in roles.operators_who_may("audit.add_review")):
        raise CannotBeDone("One of these is of your own account. Leave it to another manager.")
