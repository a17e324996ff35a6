from typing import Any

from allauth.account.forms import default_token_generator
from allauth.account.utils import user_pk_to_url_str
from django.conf import settings
from django.core.management import CommandParser
from django.urls import reverse

from accounts.models import User
from accounts.services.operators import recover
from casino.management.base import BadInput, CasinoCommand
from casino.management.database import require_database
from casino.runtime import site_keys


class Command(CasinoCommand):
    help = "Make an account a manager again, and print a link that sets its password."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", metavar="NAME", help="the account's name or address")

    def handle(self, *args: Any, **options: Any) -> None:
        require_database()
        site_keys.accept()
        user = User.objects.known_as(options["name"])
        if not user or not user.is_active or user.is_guest:
            operators = User.objects.filter(is_staff=True).values_list("username", flat=True)
            raise BadInput(
                f"No open account is known as {options['name']!r}. "
                f"The operators are: {', '.join(operators) or 'none'}."
            )
        recover(user)
        key = {"uidb36": user_pk_to_url_str(user), "key": default_token_generator.make_token(user)}
        link = settings.CASINO_URL + reverse("account_reset_password_from_key", kwargs=key)
        self.stdout.write(
            f"{user.username} is a manager, signed out everywhere and with no second factor.\n"
            f"Choose a new password with this one-use link: {link}"
        )
