from django.contrib import admin
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from accounts.models import Transfer
from accounts.money import dollars, signed_dollars
from casino.backoffice.read_only import ReadOnlyAdmin
from games import entries
from games.coach.solvers import solver_for
from games.engine import read_cards
from games.models import Hand, State
from games.web.templatetags.cards import cards


@admin.register(Hand)
class HandAdmin(ReadOnlyAdmin[Hand]):
    list_display = ("dealt_at", "player", "game", "final_cards", "result", "stake", "payout")
    list_filter = ("game", "state", "dealt_at")
    list_select_related = ("player",)
    ordering = ("-id",)
    search_fields = ("player__username", "player__email__iexact", "id", "commitment__iexact")
    search_help_text = "A player's name or address, a hand's id or part of it, or a commitment."
    # The salt is named nowhere here.
    fieldsets = (
        (None, {"fields": ("id", "player", "game", "state", "dealt_at", "ended_at")}),
        (
            "Play",
            {
                "fields": (
                    "first_cards",
                    "decided",
                    "finished_by_house",
                    "final_cards",
                    "dealer",
                    "result",
                )
            },
        ),
        ("Money", {"fields": ("pay_table", "stake", "payout", "transfers")}),
        (
            "Proof",
            {"fields": ("shuffle_version", "commitment", "client_seed", "server_seed", "replayed")},
        ),
    )

    @admin.display(description="Dealt")
    def first_cards(self, hand: Hand) -> SafeString:
        return cards(hand.dealt)

    @admin.display(description="Cards")
    def final_cards(self, hand: Hand) -> SafeString:
        return cards(hand.cards)

    @admin.display(description="Decision")
    def decided(self, hand: Hand) -> str:
        if not hand.decision:
            return "–"
        decision = hand.rules.read_decision(hand.decision)
        return solver_for(hand.game).decision_in_words(decision, read_cards(hand.dealt))

    def dealer(self, hand: Hand) -> str:
        return cards(hand.dealer_cards) if hand.dealer_cards else "–"

    def result(self, hand: Hand) -> str:
        if hand.state != State.SETTLED:
            return hand.get_state_display()
        return ": ".join(filter(None, [hand.category_label, hand.outcome_label]))

    @admin.display(ordering="stake_cents")
    def stake(self, hand: Hand) -> str:
        return dollars(hand.stake_cents)

    @admin.display(ordering="payout_cents")
    def payout(self, hand: Hand) -> str:
        return "–" if hand.payout_cents is None else dollars(hand.payout_cents)

    def transfers(self, hand: Hand) -> SafeString:
        rows = Transfer.objects.filter(key__in=entries.keys(hand.id)).order_by("id")
        return format_html_join(
            "",
            '<div><a href="{}">{} {}</a>, leaving {}</div>',
            (
                (
                    reverse("admin:accounts_transfer_change", args=[row.pk]),
                    row.get_kind_display(),
                    signed_dollars(row.amount_cents),
                    dollars(row.balance_after_cents),
                )
                for row in rows
            ),
        )

    @admin.display(description="Replay")
    def replayed(self, hand: Hand) -> str:
        if hand.state != State.SETTLED:
            return "A hand can be replayed once it is settled."
        if wrong := hand.replay():
            lines = format_html_join("", "<div>{}: expected {}, found {}</div>", wrong)
            return format_html('<strong class="failed">Does not match its seeds</strong>{}', lines)
        return "Dealt again from its seeds just now: the cards, the result and the payout match."
