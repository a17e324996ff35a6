"""How the API knows its player: by a personal token, or by a session and its CSRF token."""

from typing import Any

from django.conf import settings
from django.contrib import auth
from django.contrib.sessions.models import Session
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from rest_framework import authentication, exceptions
from rest_framework.request import Request

from accounts import api_tokens, rows
from accounts.models import User
from casino.common.wrong_origin import explain_a_wrong_origin


class BadCSRF(exceptions.PermissionDenied):
    default_detail = "Send the csrftoken cookie's value as X-CSRFToken, from this site's address."


class WrongOrigin(BadCSRF):
    """The page was opened at an address that the site does not know as its own."""


class TokenAuthentication(authentication.BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[User, str] | None:
        scheme, _, secret = request.META.get("HTTP_AUTHORIZATION", "").strip().partition(" ")
        if scheme.lower() != "bearer":
            return None
        if player := api_tokens.owner_of(secret.strip()):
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
