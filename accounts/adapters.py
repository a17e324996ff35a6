"""How django-allauth is fitted to the site."""

import base64
import logging
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from allauth.mfa.adapter import DefaultMFAAdapter
from cryptography.fernet import Fernet
from django.contrib import messages
from django.http import HttpRequest
from django.utils.crypto import salted_hmac

from accounts import time_outs
from accounts.events import By
from accounts.models import Action, User

logger = logging.getLogger(__name__)


class AccountAdapter(DefaultAccountAdapter):
    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        site = {"name": "Casino", "domain": self.request.get_host()}
        try:
            super().send_mail(template_prefix, email, {"current_site": site, **context})
        except OSError as error:
            # Only the error's kind: its words may hold the address.
            logger.error("A mail (%s) was not sent: %s", template_prefix, type(error).__name__)
            self.request.mail_failed = True
            messages.error(
                self.request, "Our mail to you was not sent. Try again in a few minutes."
            )

    def add_message(self, request: HttpRequest, level: int, *args: Any, **kwargs: Any) -> None:
        if not (hasattr(request, "mail_failed") and level == messages.INFO):  # "Mail sent to …"
            super().add_message(request, level, *args, **kwargs)

    def confirm_email(self, request: HttpRequest, email_address: Any) -> bool:
        """allauth looks for another account with this address only among the confirmed ones."""
        player_id, address = email_address.user_id, email_address.email
        if User.objects.filter(email__iexact=address).exclude(pk=player_id).exists():
            messages.error(
                request, "Another account has this address. Reset its password to get in."
            )
            return False
        time_outs.tie_to_address(player_id, address)
        return bool(super().confirm_email(request, email_address))

    def set_password(self, user: Any, password: str) -> None:
        """Whoever knew the old password may have made a token with it."""
        super().set_password(user, password)
        user.tokens.all().delete()

    def _get_login_attempts_cache_key(self, request: HttpRequest, **credentials: Any) -> str:
        """allauth's key holds the Host header, so each spelling of that would get its own tries."""
        return str(credentials.get("email", credentials.get("username", ""))).lower()

    def authentication_failed(self, request: HttpRequest, **credentials: Any) -> None:
        """What was typed is not kept: it may be someone's address, or a password."""
        user = User.objects.known_as(credentials.get("email") or credentials.get("username", ""))
        by = By(reason="Wrong password" if user else "No such account")
        by.log(Action.SIGN_IN_FAILED, user.pk if user else None)


def log_wrong_code(user: User, **_: Any) -> None:
    By(reason="Wrong second factor").log(Action.SIGN_IN_FAILED, user.pk)


class MFAAdapter(DefaultMFAAdapter):
    """allauth would store an authenticator's secret in the clear."""

    def encrypt(self, text: str) -> str:
        return _cipher().encrypt(text.encode()).decode()

    def decrypt(self, encrypted_text: str) -> str:
        return _cipher().decrypt(encrypted_text).decode()


def _cipher() -> Fernet:
    key = salted_hmac("accounts.mfa", "", algorithm="sha256").digest()
    return Fernet(base64.urlsafe_b64encode(key))
