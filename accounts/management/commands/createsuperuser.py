from typing import Any

from django.contrib.auth.management.commands import createsuperuser

from accounts.models import User
from accounts.services.profile import open_account


class Command(createsuperuser.Command):
    """Django's own command, which here also opens the new operator's account."""

    def handle(self, *args: Any, **options: Any) -> None:
        super().handle(*args, **options)
        for operator in User.objects.filter(is_superuser=True, wallet=None):
            open_account(operator)
