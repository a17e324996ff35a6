"""The site's own row and the settings that come from it, and the repair of its guards."""

import hashlib
import logging
import secrets
from typing import Any

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from accounts.events import Actor
from accounts.models import Action, Installation, User
from core import database, guards

logger = logging.getLogger(__name__)


def current() -> Installation:
    return Installation.objects.get_or_create({"mark": _new_mark}, pk=1)[0]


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
    for stored in database.rows_of_any_version(Installation, "mark", "time_zone", "link_salt"):
        settings.CASINO_MARK, settings.ACCOUNT_SALT = stored["mark"], stored["link_salt"]
        settings.TIME_ZONE = settings.CASINO_TIME_ZONE or stored["time_zone"]
        timezone.get_default_timezone.cache_clear()  # type: ignore[attr-defined]


def repair_guards() -> None:
    """Put back any guards that are gone. Sound ones are left alone, as installing locks tables."""
    if gone := guards.missing():
        logger.warning("Guards were missing, and are put back: %s.", ", ".join(gone))
        with transaction.atomic():
            # Without this event, a restart would hide from the audit that they were gone.
            Actor().log(Action.GUARDS_PUT_BACK, after={"guards": gone})
            guards.install()
