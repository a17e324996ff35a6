"""The forms for signing in, resetting a password and setting up a second factor."""

from typing import Any

from allauth.account import forms as allauth_forms
from allauth.account.adapter import get_adapter
from allauth.account.models import EmailAddress
from allauth.account.utils import has_verified_email
from allauth.core import ratelimit
from allauth.mfa.totp import forms as totp_forms
from django import forms
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts import allauth_internals
from accounts.adapters import NOT_SIGNED_IN
from accounts.services import email_addresses


class LoginForm(allauth_forms.LoginForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["login"].label = _("Username or email")

    def clean(self) -> Any:
        """Refuse an account whose address is unconfirmed, exactly as if its password were wrong.

        Otherwise, signing up with an address and then signing in would reveal whether that address
        already had an account.
        """
        cleaned = super().clean()  # type: ignore[no-untyped-call]
        if settings.ACCOUNT_PREVENT_ENUMERATION and self.user and not has_verified_email(self.user):
            # Count the attempt, just as a wrong password would be counted.
            key = allauth_internals.sign_in_key(cleaned["login"])
            ratelimit.consume(self.request, action="login_failed", key=key)
            # A guest may have typed an address that is another account's.
            typed = self.user.emailaddress_set.values("email")
            others = EmailAddress.objects.filter(email__in=typed).exclude(user=self.user)
            is_anothers = self.user.is_guest and others.exists()
            if not is_anothers and (address := email_addresses.address_to_confirm(self.user)):
                email_addresses.send_confirmation(self.request, address)
            # Discard the queued messages, which would say where the mail went.
            list(messages.get_messages(self.request))
            raise forms.ValidationError(NOT_SIGNED_IN)
        return cleaned


class ResetPasswordForm(allauth_forms.ResetPasswordForm):
    def clean_email(self) -> str:
        """Keep only the accounts whose current address this is.

        allauth would also mail a link to an address that is pending, and perhaps mistyped.
        """
        address: str = super().clean_email()
        found: list[Any] = self.users
        self.users: list[Any] = [user for user in found if user.email.lower() == address.lower()]
        self.is_waiting = bool(found) and not self.users
        if self.is_waiting and not settings.ACCOUNT_PREVENT_ENUMERATION:
            raise forms.ValidationError(
                _(
                    "That address is still waiting to be confirmed. "
                    "Give the one that it is to replace."
                )
            )
        return address

    def save(self, request: HttpRequest, **kwargs: Any) -> str:
        address: str = self.cleaned_data["email"]
        if not self.is_waiting:
            return super().save(request, **kwargs)
        get_adapter().send_mail("account/email/address_is_waiting", address, {})
        return address


class ActivateTOTPForm(totp_forms.ActivateTOTPForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        """Keep the same secret when the page is reloaded.

        A phone may reload the page after its owner switches to the authenticator app.
        """
        secret = allauth_internals.pending_totp_secret()
        super().__init__(*args, **kwargs)
        self.secret = secret
        allauth_internals.set_pending_totp_secret(secret)

    def clean_code(self) -> str:
        """Check the code, and require a confirmed address first.

        allauth's own check of the address is off, as it also forbids ever changing the address.
        """
        if not has_verified_email(self.user):
            raise forms.ValidationError(_("Confirm your address first, under Email."))
        return str(super().clean_code())
