"""The back office's search box, which finds players and hands from what an operator types."""

import re
from typing import Any
from uuid import UUID

import django_filters
from django.db.models import Q, QuerySet

from accounts.models import User
from games.models import Hand


def text_filter(label: str) -> django_filters.CharFilter:
    return django_filters.CharFilter(label=label, method="search", max_length=200)


def players(text: str) -> QuerySet[User]:
    """Find players by name, address or `#id` or, failing that, by part of a name or address."""
    text = text.removeprefix("@")
    exact = Q(username__iexact=text) | Q(email__iexact=text)
    if number := re.fullmatch(r"(?:# ?|player #?)([0-9]{1,18})", text, re.IGNORECASE):
        exact = Q(pk=number[1])
    if (found := User.objects.filter(exact)).exists():
        return found
    number_too = Q(pk=text) if re.fullmatch("[0-9]{1,18}", text) else Q()
    in_a_name = Q(username__icontains=text) | Q(display_name__icontains=text)
    return User.objects.filter(in_a_name | Q(email__icontains=text) | number_too)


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
