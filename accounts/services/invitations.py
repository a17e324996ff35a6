"""Inviting people to sign up: by a link for one or many, or by mail."""

import hashlib
import secrets
from collections.abc import Collection, Sequence
from datetime import timedelta
from typing import Any, NamedTuple

from django.core.mail import EmailMessage
from django.db import transaction
from django.db.models import Count, F, Q, QuerySet
from django.db.models.functions import Lower
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import outbox
from accounts.events import Actor
from accounts.models import Action, Admission, Branding, MemberInvitation, User
from accounts.refusals import CannotBeDone, format_time
from accounts.services import branding, time_outs
from core.bulk import batches

MOST_PLACES, MOST_DAYS, USUAL_DAYS = 1000, 365, 14
KEPT_FOR = timedelta(days=30)  # after it expires
_MAILED_AT_ONCE = 50  # as bets on SQLite wait meanwhile


class Mailed(NamedTuple):
    """What came of a list of addresses."""

    invited: list[str]
    known: list[str]  # of an account, or of a closed one whose time-out still runs
    waiting: list[str]  # that have an invitation which they can still use


def with_places_taken() -> QuerySet[Any]:
    """Give the invitations, each with its places `taken`, and those of them that are `settled`.

    A place is settled by a sign-in. Until then its owner may sign up again, to correct a slip.
    """
    has_come_in = Q(
        admissions__player__last_login__isnull=False, admissions__player__is_guest=False
    )
    settled = Count("admissions", has_come_in | Q(admissions__username=""))
    return MemberInvitation.objects.annotate(taken=Count("admissions"), settled=settled)


def usable(token: str) -> MemberInvitation | None:
    """Find the invitation of a link, unless it is over or its places are all settled."""
    found = with_places_taken().filter(pk__in=_running().filter(token_hash=_digest(token)))
    invitation: MemberInvitation | None = found.filter(settled__lt=F("places")).first()
    return invitation


def path_of(token: str) -> str:
    return reverse("invitation", args=[token])


@transaction.atomic
def make_link(actor: Actor, places: int, days: int, note: str) -> str:
    """Make an invitation, and give its token, which is stored nowhere."""
    invitation, token = _make(days, places=places, note=note)
    actor.log(Action.INVITED, subject=invitation, after={"people": places, "days": days})
    return token


def mail_to(actor: Actor, addresses: list[str], days: int, site_url: str) -> Mailed:
    """Mail each address an invitation of its own. The same list again mails nobody twice."""
    mailed = Mailed([], [], [])
    for batch in batches(addresses, _MAILED_AT_ONCE):
        _mail_a_batch(actor, batch, days, site_url, mailed)
    return mailed


@transaction.atomic
def _mail_a_batch(
    actor: Actor, addresses: Sequence[str], days: int, site_url: str, mailed: Mailed
) -> None:
    site, before = branding.lock(), len(mailed.invited)
    accounts = User.objects.exclude(email="").annotate(address=Lower("email"))
    members = set(accounts.filter(address__in=addresses).values_list("address", flat=True))
    unused = _running().filter(admissions=None, address__in=addresses)
    waiting = set(unused.values_list("address", flat=True))
    for address in addresses:
        if address in members or time_outs.is_tied_to(address):
            mailed.known.append(address)
        elif address in waiting:
            mailed.waiting.append(address)
        else:
            invitation, token = _make(days, address=address)
            outbox.post(_write_mail(site, invitation, site_url + path_of(token)))
            mailed.invited.append(address)
    if people := len(mailed.invited) - before:
        actor.log(Action.INVITED, subject="by mail", after={"people": people, "days": days})


def _write_mail(site: Branding, invitation: MemberInvitation, link: str) -> EmailMessage:
    context = {"site": site, "link": link, "until": format_time(invitation.expires_at)}
    subject = _("You are invited to %(site)s") % {"site": site.name}
    body = render_to_string("accounts/invitation.txt", context)
    return EmailMessage(subject, body, to=[invitation.address])


@transaction.atomic
def withdraw(actor: Actor, invitation: MemberInvitation) -> None:
    if MemberInvitation.objects.filter(pk=invitation.pk, is_withdrawn=False).update(
        is_withdrawn=True
    ):
        actor.log(Action.INVITATION_WITHDRAWN, subject=invitation)


@transaction.atomic
def set_by_invitation(actor: Actor, is_by_invitation: bool) -> None:
    site = branding.lock()
    if site.is_by_invitation != is_by_invitation:
        site.is_by_invitation = is_by_invitation
        site.save(update_fields=["is_by_invitation"])
        before, after = {"by_invitation": not is_by_invitation}, {"by_invitation": is_by_invitation}
        actor.log(Action.SIGN_UP_CHANGED, before=before, after=after)


@transaction.atomic
def take_a_place(
    invitation: MemberInvitation, username: str, replaced: Collection[str], guest: User | None
) -> None:
    """Take a place for a sign-up, and free those of the unconfirmed sign-ups that it replaces."""
    if not _running().select_for_update().filter(pk=invitation.pk).first():
        raise CannotBeDone(_("This invitation has just ended. Ask for a new one."))
    is_replaced = Q(username__in=[name.lower() for name in replaced])
    invitation.admissions.filter(is_replaced | (Q(player=guest) if guest else Q())).delete()
    if invitation.admissions.filter(username=username.lower()).exists():
        raise CannotBeDone(_("That name has just been taken. If by you, sign in."))
    if invitation.admissions.count() >= invitation.places:
        raise CannotBeDone(
            _(
                "This invitation has been used. If that was you, and you are correcting your "
                "address, type the same username and password as before."
            )
        )
    invitation.admissions.create(username=username.lower(), player=guest)


def give_the_place_back(invitation: MemberInvitation, username: str) -> None:
    invitation.admissions.filter(username=username.lower(), player=None).delete()


def note_the_account(invitation: MemberInvitation, player: User) -> None:
    invitation.admissions.filter(username=player.username.lower()).update(player=player)


def forget(player: User, addresses: Collection[str]) -> None:
    """Erase what names a player whose account is closing. Their place stays taken."""
    theirs = Q(address__in={*addresses} - {""}) | Q(places=1, admissions__player=player)
    MemberInvitation.objects.filter(theirs).update(address="", note="")
    Admission.objects.filter(player=player).update(username="")


def delete_old() -> None:
    MemberInvitation.objects.filter(expires_at__lt=timezone.now() - KEPT_FOR).delete()


def _make(days: int, **fields: object) -> tuple[MemberInvitation, str]:
    token = secrets.token_hex(16)
    expires_at = timezone.now().replace(second=0, microsecond=0) + timedelta(days=days)
    made = MemberInvitation.objects.create(
        token_hash=_digest(token), expires_at=expires_at, **fields
    )
    return made, token


def _running() -> QuerySet[MemberInvitation]:
    return MemberInvitation.objects.filter(is_withdrawn=False, expires_at__gt=timezone.now())


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
