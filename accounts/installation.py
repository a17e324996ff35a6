"""The site's own row, and the settings that come from it."""

import hashlib
import secrets
from typing import Any

from django.conf import settings
from django.utils import timezone

from accounts.models import Installation, User
from casino.common import any_version


def current() -> Installation:
    return Installation.objects.get_or_create({"mark": _new_mark}, pk=1)[0]


def after_migrate(**_: Any) -> None:
    if any_version.has(Installation):
        current()


def change(**fields: Any) -> None:
    Installation.objects.filter(pk=current().pk).update(**fields)


def _new_mark() -> str:
    """Make a mark. A site that has accounts gets the same one from any backup that had none."""
    first = User.objects.order_by("pk").only("date_joined").first()
    source = first.identity if first else secrets.token_hex()
    return hashlib.sha256(source.encode()).hexdigest()[:8]


def begin_a_new_site() -> None:
    change(time_zone=settings.CASINO_TIME_ZONE or settings.CASINO_MACHINE_ZONE)
    end_confirmation_links()


def end_confirmation_links() -> None:
    """End the links in mail already sent. Each holds only an id, which a restore frees again."""
    change(link_salt=secrets.token_hex(16))


def load_settings() -> None:
    """Take up the settings that the database holds. Each process does this as it starts."""
    for stored in any_version.rows(Installation, "mark", "time_zone", "link_salt"):
        settings.CASINO_MARK, settings.ACCOUNT_SALT = stored["mark"], stored["link_salt"]
        settings.TIME_ZONE = settings.CASINO_TIME_ZONE or stored["time_zone"]
        timezone.get_default_timezone.cache_clear()  # type: ignore[attr-defined]
