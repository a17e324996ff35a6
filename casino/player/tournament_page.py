"""A tournament's own page: the ways in and out, the standings, and a review of one's hands."""

from typing import Any

from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache

from accounts import guest_keys, rate_limits, time_zones
from accounts.models import User
from accounts.refusals import Refusal, TimedOut
from casino.player.forms import display_name_field
from casino.player.guest_page import barred_until, sign_in_a_guest
from casino.player.sign_up import ADMITTED_BY
from games.coach import grading
from games.models import Hand
from games.tournaments import counting, entering
from games.tournaments.models import Entry, Tournament
from games.web.tournament_state import find, tournament_as_json


class EntryForm(forms.Form):
    name = display_name_field()
    name.label = gettext_lazy("Your name on the board")
    # Translators: leave “Player” in English, as the board does.
    name.help_text = gettext_lazy(
        "This is your display name, and anyone with this link sees it. "
        "With none, you are “Player” and a number."
    )
    # What the page was opened with. Left as it was, it must not undo a newer name.
    shown_name = forms.CharField(required=False, widget=forms.HiddenInput)


@never_cache
def page(request: HttpRequest, code: str) -> HttpResponse:
    tournament = find(code)
    if request.POST.get("do") in ("play", "leave"):
        return _play_or_leave(request, tournament)
    response = _answer(request, tournament)
    if tournament.waives_the_code and not tournament.has_ended:
        is_https = settings.SESSION_COOKIE_SECURE
        response.set_cookie(
            ADMITTED_BY, tournament.code, secure=is_https, httponly=True, samesite="Lax"
        )
    return response


def _play_or_leave(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    """Answer an entrant's buttons, which the game's page has too."""
    if not isinstance(player := request.user, User):
        messages.error(request, _("You are no longer signed in, so nothing was changed."))
        return redirect(tournament)
    if request.POST["do"] == "play":
        entering.choose(tournament, player.pk)
        return redirect(tournament.game)
    try:
        if entering.leave(tournament, player.pk):
            done = _("You have left %(tournament)s, and keep your score.")
            messages.success(request, done % {"tournament": tournament.name})
    except Refusal as refusal:
        messages.error(request, str(refusal))
    return redirect(tournament.game if "at_the_game" in request.POST else tournament)


def _answer(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    player = request.user if request.user.is_authenticated else guest_keys.waiting_guest(request)
    form = EntryForm(
        request.POST if request.method == "POST" else None,
        initial=dict.fromkeys(("name", "shown_name"), getattr(player, "display_name", "")),
    )
    with timezone.override(time_zones.of(request)):
        if form.is_valid():
            try:
                return _enter(request, tournament, form.cleaned_data["name"])
            except Refusal as refusal:
                form.add_error(None, str(refusal))
        return render(request, "tournaments/tournament.html", _context(request, tournament, form))


def _enter(request: HttpRequest, tournament: Tournament, name: str) -> HttpResponse:
    if not request.user.is_authenticated:
        waiting = guest_keys.waiting_guest(request)
        if not (waiting or settings.CASINO_GUESTS):
            return redirect_to_login(request.path)
        entering.check_is_open(tournament)
        if until := barred_until(request, waiting):
            raise TimedOut(until)
        if not sign_in_a_guest(request, waiting, name):
            return rate_limits.too_many_tries(request)
    entry = entering.enter(tournament, request.user.pk or 0)
    entering.choose(tournament, entry.player_id)
    if "name" in request.POST and request.POST["name"] != request.POST.get("shown_name"):
        User.objects.filter(pk=entry.player_id, is_active=True).update(display_name=name)
    return redirect(tournament.game)


def _context(request: HttpRequest, tournament: Tournament, form: EntryForm) -> dict[str, Any]:
    player = request.user if isinstance(request.user, User) else None
    entry = tournament.entries.filter(player=player).first() if player else None
    has_finished = entry and not counting.hands_left(entry)
    if player and tournament.confirmed_at:
        player.wallet.refresh_from_db()  # the prize may have been paid since it was read
    return {
        "tournament": tournament,
        "game": tournament.rules,
        "form": form,
        "entry": entry,
        "state": tournament_as_json(tournament),
        "has_finished": has_finished,
        "unplayable": "" if tournament.has_ended else entering.why_unplayable(tournament),
        "others": _other_entries(entry) if entry and not has_finished else [],
        "warning": entering.warning(tournament, player.wallet if player else None),
        "reviewed": _reviewed(entry) if entry and has_finished else [],
    }


def _other_entries(entry: Entry) -> list[Entry]:
    """Give the player's other tournaments at this game that they have hands to play in."""
    at_the_game = counting.current_entries(entry.player_id).filter(
        tournament__game=entry.tournament.game
    )
    return [*filter(counting.hands_left, at_the_game.exclude(pk=entry.pk))]


def _reviewed(entry: Entry) -> list[Hand]:
    unsaved = {grade.pk: grade for grade in grading.unsaved_grades(entry.player_id)[0]}
    hands = list(counting.turns_of(entry).select_related("grade"))
    for hand in hands:
        if hand.pk in unsaved:
            hand.grade = unsaved[hand.pk]
    return hands
