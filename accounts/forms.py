from typing import Any

from allauth.account import forms as allauth_forms
from allauth.account.internal.flows.email_verification import send_verification_email_for_user
from allauth.account.utils import has_verified_email
from allauth.core import context, ratelimit
from allauth.mfa.totp import forms as totp_forms
from allauth.mfa.totp.internal import auth as totp
from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.forms import UserCreationForm

from accounts.allauth_adapters import NOT_SIGNED_IN
from accounts.models import User


class LoginForm(allauth_forms.LoginForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["login"].label = "Username or email"

    def clean(self) -> Any:
        """Or signing up with an address, and then in, would tell whether it had an account."""
        cleaned = super().clean()  # type: ignore[no-untyped-call]
        if settings.ACCOUNT_PREVENT_ENUMERATION and self.user and not has_verified_email(self.user):
            ratelimit.consume(  # as the wrong password that it passes for would be counted
                self.request, action="login_failed", key=cleaned["login"].upper().lower()
            )
            send_verification_email_for_user(self.request, self.user)
            list(messages.get_messages(self.request))  # which would say where it went
            raise forms.ValidationError(NOT_SIGNED_IN)
        return cleaned


class ResetPasswordForm(allauth_forms.ResetPasswordForm):
    def clean_email(self) -> str:
        """allauth would also mail a link to an address that is pending, and perhaps mistyped."""
        address: str = super().clean_email()
        self.users: list[Any] = [user for user in self.users if user.email.lower() == address]
        return address


class ActivateTOTPForm(totp_forms.ActivateTOTPForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        """A phone may reload the page after the switch to the app, so the secret must stay."""
        secret = totp.get_totp_secret()
        super().__init__(*args, **kwargs)
        self.secret = context.request.session[totp.SECRET_SESSION_KEY] = secret

    def clean_code(self) -> str:
        """allauth's own check is off, as it also forbids ever changing the address."""
        if not has_verified_email(self.user):
            raise forms.ValidationError("Confirm your address first, under Email.")
        return str(super().clean_code())


class OperatorForm(UserCreationForm[User]):
    class Meta:
        model = User
        fields = ("username", "email")

    def clean_email(self) -> str:
        email: str = self.cleaned_data["email"].lower()
        if User.objects.filter(email__iexact=email).exists():
            raise forms.ValidationError(
                "An account has this address. Sign in to it, then open this link again."
            )
        return email
