"""How the API knows its player: by a personal token, or by a session and its CSRF token."""

from rest_framework import authentication, exceptions
from rest_framework.request import Request

from accounts.models import User
from accounts.services import credentials
from core.http import explain_a_wrong_origin


class BadCSRF(exceptions.PermissionDenied):
    default_detail = "Send the csrftoken cookie's value as X-CSRFToken, from this site's address."


class WrongOrigin(BadCSRF):
    """The page was opened at an address that the site does not know as its own."""


class TokenAuthentication(authentication.BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[User, str] | None:
        scheme, _, secret = request.META.get("HTTP_AUTHORIZATION", "").strip().partition(" ")
        if scheme.lower() != "bearer":
            return None
        if player := credentials.owner_of_token(secret.strip()):
            return player, "token"
        raise exceptions.AuthenticationFailed("That token is unknown or revoked. Make a new one.")

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


class SessionAuthentication(authentication.SessionAuthentication):
    def enforce_csrf(self, request: Request) -> None:
        """Check Django's own request, as DRF's would parse the body before it is refused.

        This is the site's one use of DRF's private parts, for which its minor version is pinned.
        """
        try:
            super().enforce_csrf(request._request)  # type: ignore[arg-type]
        except exceptions.PermissionDenied as refusal:
            explanation = explain_a_wrong_origin(request, str(refusal))
            raise WrongOrigin(explanation) if explanation else BadCSRF from None
