"""Template tags and filters for the pages that show transfers, events, limits and sign-ins."""

from collections.abc import Iterator, Mapping
from datetime import datetime
from typing import Any

from django import template
from django.utils import timezone

from accounts import roles, time_zones
from accounts.models import Event
from accounts.refusals import format_time
from casino import __version__
from casino.common.money import dollars
from games import hand_transfers

register = template.Library()
register.filter(hand_transfers.hand_id_in)
register.filter("role", roles.role_of)
register.simple_tag(lambda: __version__, name="version")


@register.simple_tag(takes_context=True)
def moment(context: Any, at: datetime) -> str:
    """Format a time in the player's own zone, on any page."""
    with timezone.override(time_zones.of(context.request)):
        return format_time(at)


@register.filter
def changes(event: Event) -> list[tuple[str, str | None, str]]:
    """List what an event changed: each name, its old value if known, and its new value."""
    before, after = dict(_describe_facts(event.before)), dict(_describe_facts(event.after))
    return [(name, before.get(name), now) for name, now in after.items() if before.get(name) != now]


def _describe_facts(facts: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    for key, value in facts.items():
        name = key.removesuffix("_cents").replace("_", " ").capitalize()
        match value:
            case dict():
                yield from _describe_facts(value)
            case list():
                yield name, " ".join(map(str, value))
            case None:
                yield name, "none"
            case bool():
                yield name, "yes" if value else "no"
            case int() if key.endswith("_cents"):
                yield name, dollars(value)
            case str() if key.endswith(("_at", "_until")):
                yield name, f"{timezone.localtime(datetime.fromisoformat(value)):%Y-%m-%d %H:%M}"
            case _:
                yield name, str(value)
