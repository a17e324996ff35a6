"""What every API request passes through before its view."""

import json
import threading
import time
from collections.abc import Iterable, Mapping
from typing import IO, Any

from django.conf import settings
from django.contrib import auth
from django.contrib.sessions.models import Session
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from rest_framework import authentication, exceptions, negotiation, parsers, throttling
from rest_framework.renderers import BaseRenderer
from rest_framework.request import Request

from accounts import rows, tokens
from accounts.models import User
from casino.runtime.public_address import explain_a_wrong_origin

MAX_BODY_BYTES = 16 * 1024
MAX_DEPTH = 8


class BadCSRF(exceptions.PermissionDenied):
    default_detail = "Send the csrftoken cookie's value as X-CSRFToken, from this site's address."


class WrongOrigin(BadCSRF):
    """The page was opened at an address that the site does not know as its own."""


class TokenAuthentication(authentication.BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[User, str] | None:
        scheme, _, secret = request.META.get("HTTP_AUTHORIZATION", "").strip().partition(" ")
        if scheme.lower() != "bearer":
            return None
        if player := tokens.holder(secret.strip()):
            return player, "token"
        raise exceptions.AuthenticationFailed("That token is unknown or revoked. Make a new one.")

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


class SessionAuthentication(authentication.SessionAuthentication):
    def authenticate(self, request: Request) -> tuple[Any, Any] | None:
        """A sign-in that is plainly good is read quickly. Django judges any other."""
        if player := _plainly_signed_in(request.COOKIES.get(settings.SESSION_COOKIE_NAME, "")):
            self.enforce_csrf(request)
            return player, None
        return super().authenticate(request)

    def enforce_csrf(self, request: Request) -> None:
        try:
            super().enforce_csrf(request._request)  # type: ignore[arg-type]
        except exceptions.PermissionDenied as refusal:
            explanation = explain_a_wrong_origin(request._request, str(refusal))
            raise WrongOrigin(explanation) if explanation else BadCSRF from None


def _plainly_signed_in(key: str) -> User | None:
    sessions = rows.select(Session, session_key=key) if key.isalnum() else []
    if not sessions or sessions[0].expire_date <= timezone.now():
        return None
    noted = sessions[0].get_decoded()
    for user in rows.select(User, id=noted.get(auth.SESSION_KEY)):
        password_then = noted.get(auth.HASH_SESSION_KEY, "")
        if user.is_active and constant_time_compare(password_then, user.get_session_auth_hash()):
            return user
    return None


class JSONParser(parsers.JSONParser):
    def parse(
        self,
        stream: IO[Any],
        media_type: str | None = None,
        parser_context: Mapping[str, Any] | None = None,
    ) -> dict[str, Any]:
        too_deep = f"The JSON may be nested {MAX_DEPTH} deep at most."
        try:
            body = json.loads(stream.read(MAX_BODY_BYTES))
        except RecursionError:
            raise exceptions.ParseError(too_deep) from None
        except ValueError as error:
            raise exceptions.ParseError(f"The body is not JSON: {error}.") from None
        if not isinstance(body, dict):
            raise exceptions.ParseError("The body must be a JSON object.")
        if _is_deeper_than(MAX_DEPTH, body):
            raise exceptions.ParseError(too_deep)
        return body


def _is_deeper_than(levels: int, value: object) -> bool:
    if not isinstance(value, dict | list):
        return False
    inside = value.values() if isinstance(value, dict) else value
    return levels == 0 or any(_is_deeper_than(levels - 1, each) for each in inside)


class AlwaysJSON(negotiation.DefaultContentNegotiation):
    """With one renderer there is nothing to negotiate, and so no 406."""

    def select_renderer(
        self, request: Request, renderers: Iterable[BaseRenderer], format_suffix: str | None = None
    ) -> tuple[BaseRenderer, str]:
        first, *others = renderers
        if others:
            return super().select_renderer(request, renderers, format_suffix)
        return first, first.media_type


class PlayerThrottle(throttling.BaseThrottle):
    """Counts by player, or by a visitor's address, in memory: it costs a bet no round trip."""

    _lock = threading.Lock()
    _counts: dict[object, int] = {}
    _resets_at = 0.0

    def allow_request(self, request: Request, view: object) -> bool:
        if settings.CASINO_API_RATE is None:
            return True
        allowed, seconds = settings.CASINO_API_RATE
        with self._lock:
            if (now := time.monotonic()) >= self._resets_at:
                self._counts.clear()
                PlayerThrottle._resets_at = now + seconds
            who = request.user.pk or self.get_ident(request)
            count = self._counts[who] = self._counts.get(who, 0) + 1
        return bool(count <= allowed)

    def wait(self) -> float:
        return max(1, self._resets_at - time.monotonic())
