"""Making a settled hand public, and the page that anyone with its link sees."""

from functools import lru_cache
from uuid import UUID

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts.access import PlayerRequest, player_page
from accounts.events import Actor
from core import jobs
from games.engine import Cards
from games.kinds import hand_as_json
from games.models import Hand, State
from games.sharing.models import SharedHand
from games.sharing.preview import Captions, can_write, draw_the_deal
from games.sharing.services import share, withdraw
from games.translation import translated
from games.views import table_context
from games.wording import describe_decision, vocabulary

FONT = settings.BASE_DIR / "static/fonts/figtree.woff2"  # Pillow's own has no accents
PREVIEW_LIMITS = jobs.Limits(seconds=10, megabytes=100)
# The proof needs none of these, and they would tell when the player was playing.
_PRIVATE = {"id": "shared", "dealt_at": None, "ended_at": None}


@player_page
def share_or_unshare(request: PlayerRequest, hand_id: UUID) -> HttpResponse:
    hand = get_object_or_404(request.user.hands, pk=hand_id, state=State.SETTLED)
    if request.method == "POST" and "unshare" in request.POST:
        withdraw(Actor(request.user), hand)
        messages.success(request, _("This hand is private again, and its link no longer works."))
        return redirect("hand", hand_id)
    if request.method == "POST":
        share(hand)
    return redirect(f"{reverse('hand', args=[hand_id])}#share")


def shared_hand(token: str) -> Hand:
    shared = SharedHand.objects.select_related("hand__pay_table")
    return get_object_or_404(shared, token=token, hand__player__is_active=True).hand


@never_cache
def shared_hand_page(request: HttpRequest, token: str) -> HttpResponse:
    hand = shared_hand(token)
    symbols = [translated(card.symbol) for card in hand.visible_cards]
    context = table_context(hand.pay_table) | {
        "hand": hand,
        "record": hand_as_json(hand) | _PRIVATE,
        "asked": {"token": token, "cards": hand.visible_cards, "coins": hand.units},
        "question": vocabulary(hand.rules).question,
        "played": describe_decision(hand.rules.read_decision(hand.decision), symbols),
        "preview_path": reverse("shared_preview", args=[token]),
    }
    return render(request, "sharing/hand.html", context)


@never_cache
def preview_image(request: HttpRequest, token: str) -> HttpResponse:
    hand = shared_hand(token)
    captions = _captions(hand)
    if not can_write("".join(captions), FONT):
        with translation.override(settings.LANGUAGE_CODE):
            captions = _captions(hand)
    return HttpResponse(_picture(captions, hand.visible_cards), "image/png")


def _captions(hand: Hand) -> Captions:
    return Captions(vocabulary(hand.rules).question, hand.rules.name, _("Dealer"))


@lru_cache(maxsize=32)
def _picture(captions: Captions, cards: Cards) -> bytes:
    with jobs.one_at_a_time("preview"):
        return jobs.run(PREVIEW_LIMITS, draw_the_deal, captions, cards, FONT)
