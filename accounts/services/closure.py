"""Closing an account, and forgetting what has expired.

A closed account's hands and transfers stay, under its id, so that every seal holds.
"""

from contextlib import suppress
from functools import partial

from allauth.account.models import EmailAddress
from allauth.usersessions.models import UserSession
from django.contrib.sessions.models import Session
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import ledger, mail_folder, outbox, selectors, signals
from accounts.events import Actor
from accounts.models import Action, Audience, Exclusion, OutgoingMail, User
from accounts.refusals import CannotBeDone
from accounts.services import credentials, guests, invitations, operators


def reason_cannot_close(player: User) -> str | None:
    if player.is_staff:
        return _("You are an operator. Another manager must first take that role away.")
    if games := selectors.open_games(player.pk):
        return _("Finish your open hand of %(games)s first.") % {"games": games}
    return None


@transaction.atomic
def close(player_id: int, actor: Actor | None = None) -> None:
    wallet = ledger.lock(player_id)
    player, held_cents = wallet.player, wallet.balance_cents
    if not player.is_active:
        return
    if reason := reason_cannot_close(player):
        raise CannotBeDone(reason)
    if held_cents:
        ledger.post(wallet, [ledger.closure(player_id, held_cents)], ledger.booking_time(wallet))
    # Suspending the wallet stops any request that is already waiting for the lock.
    wallet.is_suspended = True
    wallet.save(update_fields=["is_suspended"])

    credentials.revoke_all(player)
    signals.closing.send(None, player=player)
    addresses = EmailAddress.objects.filter(user=player)
    mailed = {player.email.lower(), *addresses.values_list("email", flat=True)}
    transaction.on_commit(partial(mail_folder.delete_mail_of, player.identity, mailed), robust=True)
    addresses.delete()
    invitations.forget(player, mailed)
    player.username = f"closed #{player_id}"  # no sign-up can take this name
    player.display_name, player.guest_key_hash, player.visited_at = "", "", None
    player.email = player.time_zone = player.first_name = player.last_name = ""
    player.language = player.browser_language = ""
    player.is_active, player.last_login, player.named_to = False, None, Audience.NOBODY
    player.save()
    before, after = {"balance_cents": held_cents}, {"balance_cents": 0}
    (actor or Actor(player)).log(Action.ACCOUNT_CLOSED, player_id, before=before, after=after)


@transaction.atomic
def close_for_a_manager(actor: Actor, player_id: int) -> None:
    player = operators.lock_player(actor, player_id).player
    if player.is_staff:
        raise CannotBeDone("They are an operator. First take that role away.")
    if games := selectors.open_games(player_id):
        raise CannotBeDone(f"They have an open hand of {games}. First finish it.")
    close(player_id, actor)
    operators.announce_a_changed_name(player_id)


def close_expired_guests() -> None:
    """Close the guests who have not come back, each once the house has ended any open hand."""
    guests.count_the_day()
    actor = Actor(reason=f"A guest who had not come back for {guests.LASTS.days} days")
    for player_id in list(guests.expired().values_list("pk", flat=True)):
        with suppress(CannotBeDone), transaction.atomic():
            ledger.lock(player_id)
            if guests.expired().filter(pk=player_id).exists():
                close(player_id, actor)


def forget_what_has_expired() -> None:
    """Delete expired sign-ins with their IP addresses, and old exclusions, invitations and mail.

    An exclusion is the hash of an email address that is kept for a time-out.
    """
    Session.objects.filter(expire_date__lt=timezone.now()).delete()
    UserSession.objects.exclude(session_key__in=Session.objects.values("pk")).delete()
    Exclusion.objects.filter(until__lt=timezone.now()).delete()
    OutgoingMail.objects.filter(given_up_at__lt=timezone.now() - outbox.TRIED_FOR).delete()
    invitations.delete_old()
    mail_folder.delete_old_mail()
