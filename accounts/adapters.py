"""How django-allauth is fitted to the site."""

import base64
import logging
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from allauth.mfa.adapter import DefaultMFAAdapter
from cryptography.fernet import Fernet, InvalidToken
from django.conf import settings
from django.contrib import messages
from django.core.cache import cache
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.utils.crypto import salted_hmac

from accounts import zones
from accounts.events import By
from accounts.models import Action, User

logger = logging.getLogger(__name__)
NOT_SIGNED_IN = (
    "The name, address or password is wrong, or the address is not yet confirmed. "
    "If it is that, we have mailed you the link again."
)


class AccountAdapter(DefaultAccountAdapter):
    def validation_error(self, code: str, *args: Any) -> ValidationError:
        if code.endswith("_password_mismatch") and settings.ACCOUNT_PREVENT_ENUMERATION:
            return ValidationError(NOT_SIGNED_IN, code)
        return super().validation_error(code, *args)

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        site = {"name": "Casino", "domain": self.request.get_host()}
        context = {"zone": zones.of(self.request), **context}
        try:
            super().send_mail(template_prefix, email, {"current_site": site, **context})
        except (OSError, ValueError) as error:
            # Only the error's kind: its words may hold the address.
            logger.error("A mail (%s) was not sent: %s", template_prefix, type(error).__name__)
            self.request.mail_failed = True
            messages.error(
                self.request, "Our mail to you was not sent. Try again in a few minutes."
            )

    def add_message(self, request: HttpRequest, level: int, *args: Any, **kwargs: Any) -> None:
        """“Mail sent to …” is left out if untrue, and for visitors: its absence would tell."""
        is_silent = hasattr(request, "mail_failed") or not request.user.is_authenticated
        if not (is_silent and level == messages.INFO):
            super().add_message(request, level, *args, **kwargs)

    def clean_email(self, email: str) -> str:
        try:
            email.rpartition("@")[2].encode("idna")
        except UnicodeError:
            raise ValidationError("No mail can be sent to that domain.") from None
        return email

    def clean_username(self, username: str, shallow: bool = False) -> str:
        if cache.get(_held(username)):
            raise self.validation_error("username_taken")
        return str(super().clean_username(username, shallow))

    def confirm_email(self, request: HttpRequest, email_address: Any) -> bool:
        """allauth looks for another account with this address only among the confirmed ones."""
        player_id, address = email_address.user_id, email_address.email
        if User.objects.filter(email__iexact=address).exclude(pk=player_id).exists():
            messages.error(
                request, "Another account has this address. Reset its password to get in."
            )
            return False
        return bool(super().confirm_email(request, email_address))

    def set_password(self, user: Any, password: str) -> None:
        """Whoever knew the old password may have made a token, or asked for a new address."""
        user.set_password(password)
        user.save(update_fields=["password"])
        user.tokens.all().delete()
        user.emailaddress_set.filter(verified=False).exclude(email__iexact=user.email).delete()

    def _get_login_attempts_cache_key(self, request: HttpRequest, **credentials: Any) -> str:
        """allauth's key holds the Host header, so each spelling of that would get its own tries."""
        return str(credentials.get("email", credentials.get("username", ""))).lower()

    def authentication_failed(self, request: HttpRequest, **credentials: Any) -> None:
        """What was typed is not kept: it may be someone's address, or a password."""
        user = User.objects.known_as(credentials.get("email") or credentials.get("username", ""))
        by = By(reason="Wrong password" if user else "No such account")
        by.log(Action.SIGN_IN_FAILED, user.pk if user else None)


def hold_name(username: str) -> None:
    """After a sign-up with a known address. If the name stayed free, that would tell."""
    cache.set(_held(username), True, 365 * 24 * 3600)


def _held(username: str) -> str:
    return f"held:{salted_hmac('accounts.name', username.lower()).hexdigest()}"


def log_wrong_code(user: User, **_: Any) -> None:
    By(reason="Wrong second factor").log(Action.SIGN_IN_FAILED, user.pk)


class MFAAdapter(DefaultMFAAdapter):
    """allauth would store an authenticator's secret in the clear."""

    def encrypt(self, text: str) -> str:
        return _cipher().encrypt(text.encode()).decode()

    def decrypt(self, encrypted_text: str) -> str:
        try:
            return _cipher().decrypt(encrypted_text).decode()
        except InvalidToken:
            raise ValidationError(
                "The site's secret key has changed. Ask an operator to reset your second factor."
            ) from None


def _cipher() -> Fernet:
    key = salted_hmac("accounts.mfa", "", algorithm="sha256").digest()
    return Fernet(base64.urlsafe_b64encode(key))
