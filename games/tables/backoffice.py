"""An ended round, whole, for operators. It is checked as the audit would check it."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from accounts.models import Transfer
from games import hand_transfers
from games.audit.checks.rounds import check_rounds
from games.backoffice.hands import faults_of
from games.tables.models import Round, hands_of_the_round
from games.tables.selectors import round_rows


def round_page(request: HttpRequest, round_id: int) -> HttpResponse:
    found = get_object_or_404(Round.objects.select_related("table__host"), pk=round_id)
    hands = list(hands_of_the_round(found.commitment).defer("salt").select_related("player"))
    keys = [key for hand in hands for key in hand_transfers.keys(hand.id)]
    faults = [*check_rounds(round_rows(Round.objects.filter(pk=round_id)))]
    its_tables = found.table.rounds.order_by("number")
    context = {
        "round": found,
        "hands": hands,
        "stake_cents": sum(hand.total.stake_cents for hand in hands),
        "payout_cents": sum(hand.total.payout_cents for hand in hands),
        "transfers": Transfer.objects.filter(key__in=keys).order_by("id"),
        "faults": faults + [finding for hand in hands for finding in faults_of(hand)],
        "earlier": its_tables.filter(number__lt=found.number).last(),
        "later": its_tables.filter(number__gt=found.number).first(),
    }
    return render(request, "tables/backoffice/round.html", context)
