from django.contrib import admin
from django.urls import reverse
from django.utils.html import format_html

from accounts.models import Transfer
from accounts.money import dollars, signed_dollars
from casino.backoffice.read_only import ReadOnlyAdmin
from games import entries


@admin.register(Transfer)
class TransferAdmin(ReadOnlyAdmin[Transfer]):
    list_display = ("made_at", "player", "kind", "amount", "balance_after", "hand")
    list_filter = ("kind", "made_at")
    list_select_related = ("wallet__player",)
    ordering = ("-id",)
    search_fields = ("wallet__player__username", "wallet__player__email__iexact", "key")
    search_help_text = "A player's name or address, a hand's id, or a transfer's key."
    fields = ("key", *list_display)

    def player(self, transfer: Transfer) -> str:
        return transfer.wallet.player.username

    @admin.display(ordering="amount_cents")
    def amount(self, transfer: Transfer) -> str:
        return signed_dollars(transfer.amount_cents)

    def balance_after(self, transfer: Transfer) -> str:
        return dollars(transfer.balance_after_cents)

    def hand(self, transfer: Transfer) -> str:
        if hand_id := entries.hand_id_in(transfer.key):
            url = reverse("admin:games_hand_change", args=[hand_id])
            return format_html('<a href="{}">{}</a>', url, hand_id)
        return "–"
