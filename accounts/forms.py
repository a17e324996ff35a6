from typing import Any

from allauth.account import forms as allauth_forms
from django import forms
from django.conf import settings
from django.contrib.auth.forms import UserCreationForm
from django.utils.crypto import constant_time_compare

from accounts.models import User


class SignupForm(allauth_forms.SignupForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if settings.CASINO_SIGNUP_CODE:
            self.fields["code"] = forms.CharField(label="Sign-up code")

    def clean_code(self) -> str:
        code: str = self.cleaned_data["code"]
        if not constant_time_compare(code.casefold(), str(settings.CASINO_SIGNUP_CODE).casefold()):
            raise forms.ValidationError("That is not the code. Ask whoever runs this site.")
        return code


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
