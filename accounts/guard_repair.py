"""Putting the database's guards in place after each `migrate`, and logging any that were gone."""

import logging
from typing import Any

from django.db import transaction

from accounts.events import Actor
from accounts.models import Action
from casino.common import guards

logger = logging.getLogger(__name__)


def after_migrate(using: str, plan: list[Any] | None = None, **_: Any) -> None:
    """Install the guards after a migration. With nothing migrated, do so only if any is gone.

    Sound guards are left alone because installing locks tables. A changed guard therefore needs a
    migration, if only an empty one.
    """
    if plan != []:
        guards.install(using)
    elif gone := guards.missing(using):
        logger.warning("Guards were missing, and are put back: %s.", ", ".join(gone))
        with transaction.atomic(using):
            # Without this event, a restart would hide from the audit that they were gone.
            Actor().log(Action.GUARDS_PUT_BACK, after={"guards": gone})
            guards.install(using)
