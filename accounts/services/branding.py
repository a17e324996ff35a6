"""Changing the site's name, welcome, logo and notices."""

import hashlib
from functools import lru_cache
from typing import IO

from django.db import transaction

from accounts import logos, starting_money
from accounts.events import Actor
from accounts.models import Action, Branding, StartingMoney
from core import jobs

MOST_LOGO_BYTES = 500_000
NOTICES = ("announcement", "contact", "privacy_notice", "imprint")
LIMITS = jobs.Limits(seconds=20, megabytes=400)


def encode_logo(file: IO[bytes]) -> bytes:
    """Give an uploaded picture as it is stored, or raise ValueError with the reason."""
    try:
        with jobs.one_at_a_time("logo"):
            return jobs.run(LIMITS, logos.encode_logo, file.read())
    except jobs.Busy:
        raise ValueError("Another logo is being read. Choose this one again in a moment.") from None
    except jobs.Failed:
        raise ValueError("That picture took too much time or memory. Try a smaller one.") from None


def logo_of_size(pixels: int) -> bytes | None:
    logo = Branding.objects.exclude(logo_digest="").values_list("logo", flat=True).first()
    return _resized(bytes(logo), pixels) if logo else None


_resized = lru_cache(maxsize=8)(logos.resize)


def lock() -> Branding:
    return Branding.objects.select_for_update().get_or_create(pk=1)[0]


@transaction.atomic
def change_site(
    actor: Actor, name: str, welcome: str, logo: bytes | None, grant_cents: int, refill_cents: int
) -> tuple[StartingMoney | None, bool]:
    """Save all that a manager sets for the site, or none of it.

    Give the amounts if they are new, and whether anything else has changed.
    """
    amounts = starting_money.change(actor, grant_cents, refill_cents)
    return amounts, _rebrand(actor, name, welcome, logo)


def _rebrand(actor: Actor, name: str, welcome: str, logo: bytes | None) -> bool:
    """Save these, and say whether anything changed. None keeps the logo, and no bytes remove it."""
    site = lock()
    before = _facts(site)
    site.name, site.welcome = name, welcome
    if logo is not None:
        site.logo, site.logo_digest = logo, hashlib.sha256(logo).hexdigest()[:16] if logo else ""
    if _facts(site) == before:
        return False
    site.save()
    actor.log(Action.SITE_CHANGED, before=before, after=_facts(site))
    return True


def _facts(site: Branding) -> dict[str, str | None]:
    return {"name": site.name, "welcome": site.welcome or None, "logo": site.logo_digest or None}


@transaction.atomic
def change_notices(actor: Actor, texts: dict[str, str]) -> bool:
    """Save some of the `NOTICES`, and say whether any changed.

    Only their names are logged, as the texts may name people.
    """
    site = lock()
    if changed := {name: text for name, text in texts.items() if text != getattr(site, name)}:
        Branding.objects.filter(pk=site.pk).update(**changed)
        actor.log(Action.NOTICES_CHANGED, after=dict.fromkeys(changed, "changed"))
    return bool(changed)
