"""A guest's key: a random secret in their browser, by which it can continue as that guest.

A sign-in is easily lost: it expires, backups leave it out, and every Django site on one computer
writes over the same cookie. The key's cookie is this site's own, and backups keep the key's hash.
"""

import re
import secrets
from enum import StrEnum
from typing import NamedTuple

from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import transaction
from django.http import HttpRequest
from django.http.response import HttpResponseBase

from accounts import cookies
from accounts.events import Actor
from accounts.models import Action, User
from accounts.services.credentials import digest
from core import database, stored_sessions

COOKIE = "guest"
KEYS_KEPT = 3  # an older key works again if the restore that lost its guest is undone
_IS_DROPPED = "is_guest_key_dropped"  # an attribute of the request


class Key(NamedTuple):
    identity: str
    secret: str


class Fate(StrEnum):
    """Why a browser's key opens no account."""

    SIGNED_UP = "signed_up"
    CLOSED = "closed"
    KEY_ENDED = "key_ended"
    NOT_IN_THE_BACKUP = "not_in_the_backup"


def waiting_guest(request: HttpRequest) -> User | None:
    """Find the guest that this browser holds the key of."""
    hashes = [*map(digest, _secrets(request))]
    guests = User.objects.filter(guest_key_hash__in=hashes, is_guest=True, is_active=True)
    return min(guests, key=lambda guest: hashes.index(guest.guest_key_hash), default=None)


def fate(request: HttpRequest) -> Fate | None:
    """Say what became of the guest of a browser that has no waiting one, if it ever had one."""
    for key in _keys(request)[:1]:
        user = User.objects.filter(pk=key.identity.partition("-")[0]).first()
        if user and user.identity == key.identity:
            if not user.is_active:
                return Fate.CLOSED
            return Fate.KEY_ENDED if user.is_guest else Fate.SIGNED_UP
        return Fate.NOT_IN_THE_BACKUP
    return None


@transaction.atomic
def forget(request: HttpRequest, guest: User | None) -> None:
    """End the guest's key for good, and take it out of this browser."""
    if guest:
        User.objects.filter(pk=guest.pk).update(guest_key_hash="")
        Actor(guest, "The guest chose to be forgotten").log(Action.SIGN_IN_CHANGED, guest.pk)
    drop(request)


def drop(request: HttpRequest) -> None:
    setattr(request, _IS_DROPPED, True)


def keep_in_the_browser(
    request: HttpRequest, response: HttpResponseBase, player: User | None
) -> None:
    """Give a guest's browser its key, or take away one that has ended."""
    keys = _keys(request)
    has_signed_up = player and not player.is_guest and keys and keys[0].identity == player.identity
    if has_signed_up or hasattr(request, _IS_DROPPED):
        response.delete_cookie(cookies.cookie_name(COOKIE), samesite="Lax")
        return
    if not player and not keys and request.session.is_empty():
        player = waiting_guest(request)  # by a sign-in of 0.2.0, whose cookie is about to go
    if player and player.is_guest:
        key = Key(player.identity, _secret_of(request, player))
        if key not in keys or cookies.is_time_to_renew(request):
            kept = [key, *(each for each in keys if each.identity != key.identity)][:KEYS_KEPT]
            cookies.put(response, COOKIE, ".".join(map(":".join, kept)))


def _secret_of(request: HttpRequest, guest: User) -> str:
    """Give the guest's secret if the browser sent it, or else make them a new one."""
    for secret in _secrets(request):
        if digest(secret) == guest.guest_key_hash:
            return secret
    secret = secrets.token_hex(32)
    User.objects.filter(pk=guest.pk, is_guest=True).update(guest_key_hash=digest(secret))
    return secret


def _keys(request: HttpRequest) -> list[Key]:
    cookie = request.COOKIES.get(cookies.cookie_name(COOKIE), "")
    found = re.findall(r"\b([0-9]{1,18}-[0-9]{1,18}):([0-9a-z]{32,64})\b", cookie[:1000])
    return [Key(*each) for each in found[:KEYS_KEPT]]


def _secrets(request: HttpRequest) -> list[str]:
    """List what may be this browser's secret. A guest of 0.2.0 has their sign-in's as theirs."""
    sign_in = request.COOKIES.get(settings.SESSION_COOKIE_NAME, "")
    return [*(key.secret for key in _keys(request)), *filter(str.isalnum, [sign_in])]


def hashes_before_the_upgrade() -> dict[str, str]:
    """Give each guest's key hash, by id, if the database is of 0.2.0 and has only sign-ins."""
    if database.has_columns(User, "guest_key_hash") or not database.has_columns(User, "is_guest"):
        return {}
    guests = User.objects.filter(is_guest=True, is_active=True).values_list("pk", flat=True)
    signed_in = {
        stored_sessions.player_id(session): digest(session.session_key)
        for session in Session.objects.order_by("expire_date")
    }
    return {pk: signed_in[pk] for pk in map(str, guests) if pk in signed_in}
