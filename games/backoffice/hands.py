"""The hand log, and a hand's page. Neither reads or shows a hand's salt."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime, timedelta
from itertools import chain
from typing import Any
from uuid import UUID

import django_filters
from django.db.models import F, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django_filters.filterset import FilterSet

from accounts.backoffice import lists
from accounts.backoffice.lists import RecordList
from accounts.models import Transfer, User
from core import paging
from core.filters import DollarsFilter, MomentFilter, date_range_filters
from games import face_down, hand_transfers, selectors, services, stored_rows
from games.audit.checks import hand_replay, meter, rounds, transfer_matching
from games.audit.models import Finding
from games.coach import advice
from games.engine import GAMES
from games.engine.replay import DAMAGED_HAND_ERRORS
from games.filters import CATEGORIES, HandFilter, PayTableFilter
from games.jackpot.models import MeterRow
from games.models import WAGER_CENTS, Hand, on_a_later_line
from games.tables.models import Round
from games.views import table_context

AROUND = timedelta(hours=1)
OPEN_HANDS_SHOWN = 5
OUTCOMES = {name: each.label for rules in GAMES.values() for name, each in rules.outcomes.items()}


class LogFilter(HandFilter):
    q = lists.text_filter("Player or hand")
    around = MomentFilter(label="Within an hour of", method="by_time")
    since, until = date_range_filters("at")
    category = django_filters.ChoiceFilter(
        choices=CATEGORIES, label="Category", empty_label="Any", method="by_category"
    )
    outcome = django_filters.ChoiceFilter(choices=OUTCOMES, label="Outcome", empty_label="Any")
    side_bet = django_filters.ChoiceFilter(
        choices={"placed": "Placed", "won": "Won"},
        label="Side bet",
        empty_label="With or without",
        method="by_side_bet",
    )
    paid = DollarsFilter(label="Paid at least", method="by_payout", least_cents=0)
    wager = DollarsFilter(label="Bet or ante", method="by_wager")
    pay_table = PayTableFilter()
    commitment = None  # type: ignore[assignment]

    def filter_queryset(self, queryset: QuerySet[Hand]) -> QuerySet[Hand]:
        return super().filter_queryset(queryset.alias(at=self._time()))

    def _time(self) -> F | Coalesce:
        """A hand's time is when it ended or, if open, was dealt. A side bet's is its own."""
        if self.form.cleaned_data["side_bet"]:
            return F("side_bet__made_at")
        return Coalesce("ended_at", "dealt_at") if _is_sorted_by_deal_time(self) else F("ended_at")

    def search(self, hands: QuerySet[Hand], name: str, text: str) -> QuerySet[Hand]:
        if ids := find_hand_ids(text):
            return hands.filter(pk__in=ids)
        return lists.of_players(hands, text, "player")

    def by_category(self, hands: QuerySet[Hand], name: str, category: str) -> QuerySet[Hand]:
        return hands.filter(Q(category=category) | on_a_later_line(category))

    def by_time(self, hands: QuerySet[Hand], name: str, moment: datetime) -> QuerySet[Hand]:
        return hands.filter(Q(at__range=(moment - AROUND, moment + AROUND)))

    def by_side_bet(self, hands: QuerySet[Hand], name: str, which: str) -> QuerySet[Hand]:
        return hands.filter(
            Q(side_bet__payout_cents__gt=0) if which == "won" else Q(side_bet__isnull=False)
        )

    def by_payout(self, hands: QuerySet[Hand], name: str, cents: int) -> QuerySet[Hand]:
        return selectors.paid_at_least(hands, cents)

    def by_wager(self, hands: QuerySet[Hand], name: str, cents: int) -> QuerySet[Hand]:
        return hands.alias(wagered=WAGER_CENTS).filter(wagered=cents)


class HandList(RecordList[Hand]):
    name = "hands"
    template_name = "games/backoffice/hands.html"
    filters = LogFilter
    columns = {
        name: name
        for name in (
            *("id", "player", "player_id", "game", "state", "dealt_at", "ended_at", "pay_table_id"),
            *("unit_cents", "units", "stake_cents", "payout_cents", "dealt", "decision", "cards"),
            *("dealer_cards", "category", "outcome", "finished_by_house"),
            *("commitment", "client_seed", "server_seed", "lines", "draws"),
        )
    } | {
        "side_stake_cents": "side_stake_cents",
        "side_payout_cents": "side_payout_cents",
        "total_stake_cents": "total.stake_cents",
        "total_payout_cents": "total_payout_cents",
        "display_name": "player.display_name",
        "seat": "seat",
        "table_seeds": "table_seeds",
    }

    def get_queryset(self) -> QuerySet[Hand]:
        # The players are prefetched: with a join, SQLite may start from them and sort every hand.
        return face_down.other_hands().defer("salt").prefetch_related("player", "side_bet")

    def first_rows(self, wanted: FilterSet, before: str | None) -> dict[str, Any]:
        if wanted.form.cleaned_data["side_bet"]:
            hands, among = _with_row_numbers(wanted.qs), _with_row_numbers(self.get_queryset())
            return {"page": paging.page(hands, "row_number", before, among)}
        if _is_of_several_players(wanted):
            return {"page": _page_of_several_players(wanted, before)}
        if _is_sorted_by_deal_time(wanted):
            return {"page": paging.page(wanted.qs, "dealt_at", before, wanted.queryset)}
        still_open = wanted.qs.filter(ended_at=None).order_by("-dealt_at", "-pk")
        ended = wanted.qs.filter(ended_at__isnull=False)
        if category := wanted.form.cleaned_data["category"]:
            ended = _a_page_of_a_category(wanted, category, before)
        return {
            "open_hands": [] if before else still_open[:OPEN_HANDS_SHOWN],
            "page": paging.page(ended, "ended_at", before, wanted.queryset),
        }

    def all_rows(self, wanted: FilterSet) -> Iterable[Iterable[Hand]]:
        if wanted.form.cleaned_data["side_bet"]:
            return paging.chunks(_with_row_numbers(wanted.qs), "row_number")
        if _is_sorted_by_deal_time(wanted):
            return paging.chunks(wanted.qs, "dealt_at")
        return chain(
            paging.chunks(wanted.qs.filter(ended_at__isnull=False), "ended_at"),
            paging.chunks(wanted.qs.filter(ended_at=None), "dealt_at"),
        )


def hand_page(request: HttpRequest, hand_id: UUID) -> HttpResponse:
    hand = get_object_or_404(Hand.objects.defer("salt"), pk=hand_id)
    if hand.is_face_down:
        return render(request, "tables/backoffice/in_play.html")
    transfers = Transfer.objects.filter(key__in=hand_transfers.keys(hand.id)).order_by("id")
    context = table_context(hand.pay_table) | {
        "hand": hand,
        "transfers": transfers,
        "faults": faults_of(hand),
        "round": Round.objects.filter(commitment=hand.commitment).first(),
        "shortfall": services.shortfall_in(hand),
    }
    with suppress(*DAMAGED_HAND_ERRORS):  # for a damaged hand, the faults say what is wrong
        context["play"] = advice.describe_play(hand)
    return render(request, "games/backoffice/hand.html", context)


def faults_of(hand: Hand) -> list[Finding]:
    """Give the findings that the audit would report for this hand."""
    transfers = Transfer.objects.filter(key__in=hand_transfers.keys(hand.id))
    own = stored_rows.hand_rows(Hand.objects.filter(pk=hand.pk))
    side_bet = stored_rows.meter_entries(MeterRow.objects.filter(hand=hand))
    return [
        *hand_replay.check_hands(own, hand_replay.read_tables([hand.pay_table])),
        *transfer_matching.check_transfers(own, stored_rows.transfer_rows(transfers)),
        *rounds.check_hands_have_rounds(own),
        *(meter.check_rows(side_bet) if side_bet else ()),
    ]


def _with_row_numbers(hands: QuerySet[Hand]) -> QuerySet[Hand]:
    """Keep the hands with a side bet, and add its `row_number` on the meter, to page by."""
    return hands.filter(side_bet__isnull=False).annotate(row_number=F("side_bet__number"))


def _a_page_of_a_category(wanted: FilterSet, category: str, before: str | None) -> QuerySet[Hand]:
    """Give enough ended hands of a category to fill a page.

    First lines and later lines are searched apart, because each has an index of its own.
    """
    ended = paging.older(
        wanted.qs.filter(ended_at__isnull=False), "ended_at", before, wanted.queryset
    )
    newest = ended.order_by("-ended_at", "-pk").values_list("pk", flat=True)
    ways = Q(category=category), on_a_later_line(category)
    ids = [pk for way in ways for pk in newest.filter(way)[: paging.PAGE + 1]]
    hands: QuerySet[Hand] = wanted.qs.filter(pk__in=ids)
    return hands


def _page_of_several_players(wanted: FilterSet, before: str | None) -> paging.Page[Hand]:
    """Give a page of several players' hands, without sorting all of them.

    Each player's hands are in order in an index, but sorting all of theirs would take seconds. So
    this first looks up a time since which there are enough hands to fill the page: either one
    player has had a page of them since then, or a page of players have had one each.
    """
    anyones = LogFilter({**dict((wanted.data or {}).items()), "q": ""}, wanted.queryset).qs
    hands = paging.older(anyones, "dealt_at", before, wanted.queryset)
    own = hands.filter(player=OuterRef("pk")).order_by("-dealt_at").values("dealt_at")
    players = lists.find_players(wanted.form.cleaned_data["q"]).annotate(at=Subquery(own[:1]))
    latest_first = players.order_by(F("at").desc(nulls_last=True))
    latest = dict(latest_first.values_list("pk", "at")[: paging.PAGE + 1])
    a_page_back = Subquery(own[paging.PAGE : paging.PAGE + 1])
    moments = [*User.objects.filter(pk__in=latest).values_list(a_page_back, flat=True)]
    since = max(filter(None, [*moments, *[*latest.values()][paging.PAGE :]]), default=None)
    recent = wanted.qs.filter(dealt_at__gte=since) if since else wanted.qs
    return paging.page(recent, "dealt_at", before, wanted.queryset)


def _is_of_several_players(wanted: FilterSet) -> bool:
    """Say whether the search finds several players, and no filter with an index narrows it."""
    chosen = wanted.form.cleaned_data
    if not chosen["q"] or chosen["category"] or chosen["paid"] or chosen["result"] == "open":
        return False
    return lists.find_players(chosen["q"])[1:2].exists() and not find_hand_ids(chosen["q"])


def _is_sorted_by_deal_time(wanted: FilterSet) -> bool:
    """Say whether to order the hands by when they were dealt, rather than when they ended.

    One player's hands are indexed by when they were dealt, and everyone's by when they ended.
    """
    chosen = wanted.form.cleaned_data
    return bool(chosen["q"] or chosen["result"] == "open")


def find_hand_ids(text: str) -> list[UUID]:
    """Find hands' ids from a commitment, a link or other text with an id, or the end of an id."""
    text = text.lower()
    if re.fullmatch("[0-9a-f]{64}", text):
        hands = Hand.objects.filter(commitment=text)
    elif whole := re.search("[0-9a-f]{8}(-?[0-9a-f]{4}){3}-?[0-9a-f]{12}", text):
        return [UUID(whole[0])]
    elif re.fullmatch("[0-9a-f-]{8,35}", text) and not lists.find_players(text).exists():
        hands = Hand.objects.filter(pk__endswith=text)
    else:
        return []
    return list(hands.values_list("pk", flat=True))
