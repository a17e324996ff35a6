"""The site's adapters for django-allauth: for accounts, and for second factors."""

from typing import Any
from urllib.parse import urlsplit

from allauth.mfa.adapter import DefaultMFAAdapter
from cryptography.fernet import InvalidToken
from django.conf import settings
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.utils import translation
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts import access, languages, outbox, rate_limits
from accounts.allauth_internals import AdapterWithSignInKey, sign_in_key
from accounts.events import Actor
from accounts.models import Action, Branding, User
from accounts.services import guests, time_outs
from accounts.services.credentials import set_password
from accounts.services.profile import open_account
from core.encryption import cipher

NOT_SIGNED_IN = gettext_lazy(
    "The name, address or password is wrong, or the address is not yet confirmed. "
    "If you have just signed up and no mail comes, sign up again with the same name and password: "
    "that lets you correct the address."
)
LAST_MAIL = "last_mail"  # the session key for the id of the last mail posted


class AccountAdapter(AdapterWithSignInKey):
    error_messages = AdapterWithSignInKey.error_messages | dict.fromkeys(
        ("too_many_login_attempts", "rate_limited"),
        gettext_lazy("Too many tries. Try again in 5 minutes."),
    )

    def validation_error(self, code: str, *args: Any) -> ValidationError:
        if code == "too_many_login_attempts" and rate_limits.is_network_barred(self.request):
            return ValidationError(rate_limits.explain_a_refused_sign_in(self.request, ""), code)
        if code.endswith("_password_mismatch") and settings.ACCOUNT_PREVENT_ENUMERATION:
            return ValidationError(NOT_SIGNED_IN, code)
        return super().validation_error(code, *args)

    def save_user(self, request: HttpRequest, user: Any, form: Any, commit: bool = True) -> Any:
        super().save_user(request, user, form, commit=False)
        user.display_name = form.cleaned_data["display_name"]
        user.language = languages.chosen_by_a_visitor(request)
        if commit:
            open_account(user)
        return user

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        request = self.request
        branding = Branding.current()
        site = {"name": branding.name, "domain": urlsplit(request.build_absolute_uri("/")).netloc}
        usual = {"email": email, "current_site": site, "zone": access.time_zone_of(request)}
        usual |= {"welcome": branding.welcome}
        reader = context.get("user") or User.objects.known_as(email)
        with translation.override(languages.of_mail(request, reader)):
            mail = self.render_mail(template_prefix, email, usual | context)
        posted = outbox.post(mail, about=context.get("user"))
        # At a failed sign-in, a new session cookie would show that the password was right.
        if request.resolver_match.url_name != "account_login":
            request.session[LAST_MAIL] = posted.pk

    def format_email_subject(self, subject: object) -> str:
        return f"[{Branding.current().name}] {subject}"

    def add_message(self, request: HttpRequest, level: int, *args: Any, **kwargs: Any) -> None:
        """Show a message, unless it would tell a visitor that a mail was sent.

        If visitors were told, the message's absence would show when no mail was sent.
        """
        if request.user.is_authenticated or level != messages.INFO:
            super().add_message(request, level, *args, **kwargs)

    def clean_email(self, email: str) -> str:
        try:
            email.rpartition("@")[2].encode("idna")
        except UnicodeError:
            raise ValidationError(_("No mail can be sent to that domain.")) from None
        return email

    def can_delete_email(self, email_address: Any) -> bool:
        """Allow only a pending address to be deleted, never the account's current one."""
        return bool(email_address.email.lower() != email_address.user.email.lower())

    def confirm_email(self, request: HttpRequest, email_address: Any) -> bool:
        """Confirm an address, unless another account already has it.

        allauth looks for another account with this address only among the confirmed ones.
        """
        player_id, address = email_address.user_id, email_address.email
        if User.objects.filter(email__iexact=address).exclude(pk=player_id).exists():
            messages.error(
                request, _("Another account has this address. Reset its password to get in.")
            )
            return False
        is_confirmed = bool(super().confirm_email(request, email_address))
        if is_confirmed:
            time_outs.tie_to_proved_address(player_id)
            if email_address.user.is_guest:
                guests.make_member(email_address.user)
        return is_confirmed

    def set_password(self, user: Any, password: str) -> None:
        set_password(user, password)

    def pre_authenticate(self, request: HttpRequest, **credentials: Any) -> None:
        try:
            super().pre_authenticate(request, **credentials)
        except ValidationError as refusal:
            name = sign_in_key(credentials.get("email", credentials.get("username", "")))
            # Whoever has just set a password gets one try with it, whatever their network did.
            user = User.objects.known_as(name)
            if user and user.pk == request.session.get(rate_limits.JUST_RESET):
                del request.session[rate_limits.JUST_RESET]
                return
            message = rate_limits.explain_a_refused_sign_in(request, name)
            raise ValidationError(message, refusal.code) from None

    def authentication_failed(self, request: HttpRequest, **credentials: Any) -> None:
        """Log a failed sign-in without what was typed, which may be an address or a password."""
        user = User.objects.known_as(credentials.get("email") or credentials.get("username", ""))
        actor = Actor(reason="Wrong password" if user else "No such account")
        actor.log(Action.SIGN_IN_FAILED, user.pk if user else None)


class MFAAdapter(DefaultMFAAdapter):
    """Encrypts an authenticator's secret, which allauth would store in the clear."""

    def get_totp_issuer(self) -> str:
        """Name the site in the authenticator app, where a colon would end the name."""
        return Branding.current().name.replace(":", " ")

    def encrypt(self, text: str) -> str:
        return cipher("mfa").encrypt(text.encode()).decode()

    def decrypt(self, encrypted_text: str) -> str:
        try:
            return cipher("mfa").decrypt(encrypted_text).decode()
        except InvalidToken:
            raise ValidationError(
                _("The site's secret key has changed. Ask an operator to reset your second factor.")
            ) from None
