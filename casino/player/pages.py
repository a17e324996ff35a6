from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from accounts.money import dollars
from casino.player import refill as refills
from games.web.signed_in import PlayerRequest, player_page


@player_page
def account(request: PlayerRequest) -> HttpResponse:
    return render(request, "player/account.html", {"why_not": refills.why_not(request.user.wallet)})


@require_POST
@player_page
def refill(request: PlayerRequest) -> HttpResponse:
    try:
        wallet = refills.refill(request.user.pk)
    except refills.RefillNotDue as refusal:
        messages.error(request, str(refusal))
    else:
        messages.success(request, f"Refilled. You have {dollars(wallet.balance_cents)}.")
    return redirect("account")
