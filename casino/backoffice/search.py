"""The back office's search box, which finds players and hands from what an operator types."""

import re
from typing import Any
from uuid import UUID

import django_filters
from django.db.models import Q, QuerySet

from accounts.models import User
from casino.common import names
from games.models import Hand


def text_filter(label: str) -> django_filters.CharFilter:
    return django_filters.CharFilter(label=label, method="search", max_length=200)


def players(text: str) -> QuerySet[User]:
    """Find the players whose whole name, address or `#id` this is or, failing that, part of it."""
    text = text.removeprefix("@")
    exact = Q(username__iexact=text) | Q(email__iexact=text) | _by_display_name(text, whole=True)
    if (found := User.objects.filter(_by_id(text) or exact)).exists():
        return found
    return players_like(text)


def players_like(text: str) -> QuerySet[User]:
    """Find the player with this `#id`, or else all who have this in a name or an address."""
    text = text.removeprefix("@")
    number = Q(pk=text) if re.fullmatch("[0-9]{1,18}", text) else Q()
    in_a_name = Q(username__icontains=text) | _by_display_name(text, whole=False)
    return User.objects.filter(_by_id(text) or in_a_name | Q(email__icontains=text) | number)


def _by_id(text: str) -> Q:
    number = re.fullmatch(r"(?:# ?|(?:player|guest) #|player )([0-9]{1,18})", text, re.IGNORECASE)
    return Q(pk=number[1]) if number else Q()


def _by_display_name(text: str, whole: bool) -> Q:
    """Match display names, or a part of them, in any letter case and with or without accents.

    The two databases fold only ASCII alike, so the other names are compared here.
    """
    if not (wanted := names.folded(text)):
        return Q(pk__in=[])
    others = User.objects.exclude(display_name="").filter(display_name__regex="[^ -~]")
    folded = {pk: names.folded(name) for pk, name in others.values_list("pk", "display_name")}
    if whole:
        ids = [pk for pk, name in folded.items() if name == wanted]
        return Q(pk__in=ids) | Q(display_name__iexact=wanted)
    ids = [pk for pk, name in folded.items() if wanted in name]
    return Q(pk__in=ids) | Q(display_name__icontains=wanted)


def has_near_misses(text: str) -> bool:
    """Say whether a search by a whole name left out players who have it as part of theirs."""
    return players_like(text).exclude(pk__in=players(text)).exists()


def of_players(rows: QuerySet[Any], text: str, *fields: str) -> QuerySet[Any]:
    """Keep the rows in which any of `fields` is a player that `text` finds.

    A single player is asked for by id, which lets the database read an index in order.
    """
    found = players(text)
    ids = list(found.values_list("pk", flat=True)[:2])
    among = found if ids[1:] else ids
    return rows.filter(Q(*((f"{field}__in", among) for field in fields), _connector=Q.OR))


def hand_ids(text: str) -> list[UUID]:
    """Find hands' ids from a commitment, a link or other text with an id, or the end of an id."""
    text = text.lower()
    if re.fullmatch("[0-9a-f]{64}", text):
        hands = Hand.objects.filter(commitment=text)
    elif whole := re.search("[0-9a-f]{8}(-?[0-9a-f]{4}){3}-?[0-9a-f]{12}", text):
        return [UUID(whole[0])]
    elif re.fullmatch("[0-9a-f-]{8,35}", text) and not players(text).exists():
        hands = Hand.objects.filter(pk__endswith=text)
    else:
        return []
    return list(hands.values_list("pk", flat=True))
