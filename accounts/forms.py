from typing import Any

from allauth.account import forms as allauth_forms
from allauth.account.internal.flows.email_verification import send_verification_email_for_user
from allauth.account.models import EmailAddress
from allauth.account.utils import has_verified_email
from allauth.core import context, ratelimit
from allauth.core.exceptions import ImmediateHttpResponse
from allauth.mfa.totp import forms as totp_forms
from allauth.mfa.totp.internal import auth as totp
from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.forms import UserCreationForm
from django.db import IntegrityError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.crypto import constant_time_compare

from accounts.adapters import NOT_SIGNED_IN, hold_name
from accounts.models import User
from accounts.rate_limits import SIGN_UP_ACCEPTED, too_many_tries


class SignupForm(allauth_forms.SignupForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if settings.CASINO_SIGNUP_CODE:
            self.fields["code"] = forms.CharField(label="Sign-up code")

    def try_save(self, request: HttpRequest) -> tuple[User | None, HttpResponse | None]:
        """The same form sent twice at once passes validation twice."""
        _count_a_sign_up()
        if self.account_already_exists:
            hold_name(self.cleaned_data["username"])
        try:
            saved: tuple[User | None, HttpResponse | None] = super().try_save(request)
        except IntegrityError:
            messages.info(request, "That name or address has just been taken. If by you, sign in.")
            return None, redirect("account_login")
        return saved

    def clean_email(self) -> str:
        """An address that another account has only asked to change to is free."""
        address = self.cleaned_data["email"].lower()
        asked_for = EmailAddress.objects.filter(email=address, verified=False)
        asked_for.exclude(user__email__iexact=address).delete()
        return str(super().clean_email())

    def clean_code(self) -> str:
        code: str = self.cleaned_data["code"]
        is_right = constant_time_compare(
            code.casefold(), str(settings.CASINO_SIGNUP_CODE).casefold()
        )
        _count_a_sign_up(
            only_check=is_right
        )  # at the ceiling, a right guess looks like a wrong one
        if not is_right:
            raise forms.ValidationError("That is not the code. Ask whoever runs this site.")
        return code


def _count_a_sign_up(only_check: bool = False) -> None:
    if not ratelimit.consume(context.request, action=SIGN_UP_ACCEPTED, dry_run=only_check):
        raise ImmediateHttpResponse(too_many_tries(context.request))


class LoginForm(allauth_forms.LoginForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["login"].label = "Username or email"

    def clean(self) -> Any:
        """Or signing up with an address, and then in, would tell whether it had an account."""
        cleaned = super().clean()  # type: ignore[no-untyped-call]
        if settings.ACCOUNT_PREVENT_ENUMERATION and self.user and not has_verified_email(self.user):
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
