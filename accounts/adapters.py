"""How django-allauth is fitted to the site."""

import base64
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from allauth.mfa.adapter import DefaultMFAAdapter
from cryptography.fernet import Fernet
from django.http import HttpRequest
from django.utils.crypto import salted_hmac

from accounts.events import By
from accounts.models import Action, User


class AccountAdapter(DefaultAccountAdapter):
    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        site = {"name": "Casino", "domain": self.request.get_host()}
        super().send_mail(template_prefix, email, {"current_site": site, **context})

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
