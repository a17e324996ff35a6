"""The longest messages of each kind that a game shows, with no button, with one and with two."""

from datetime import datetime
from functools import cache
from zoneinfo import ZoneInfo

from django.utils import timezone, translation
from django.utils.text import capfirst
from django.utils.translation.trans_real import DjangoTranslation

from accounts.refusals import LimitReached, OverTheLimit
from core.money import dollars
from games.coach.wording import plays
from games.engine import DOUBLE_JOKER, read_cards
from games.odds.strategy.plays import Kind, Play
from games.odds.strategy.strategist import Penalty, PenaltyCard
from games.tournaments.models import Tournament

LONG_NAME = "The Wednesday Night Championship of the Harbour Sailing Club"
PLAYS_WITH_LONG_NAMES = [
    Play(Kind.TO_A_STRAIGHT_FLUSH, 4),
    Play(Kind.TO_A_ROYAL_FLUSH, 3),
    Play(Kind.INSIDE_STRAIGHT, 4),
    Play(Kind.OF_A_KIND, 3, kickers=1),
]
SYDNEY = ZoneInfo("Australia/Sydney")


def say(message, context=None, domain="djangojs", **values):
    """Give a message in the active language. One that has been reworded is an error."""
    key = f"{context}\x04{message}" if context else message
    assert _catalogue("de", domain).get(key), f"There is no message {message!r}."
    return _catalogue(translation.get_language(), domain).get(key, message) % values


@cache
def _catalogue(language, domain):
    return {} if language == "en" else DjangoTranslation(language, domain)._catalog


def long_messages(language):
    """Each is the id of its box, its text, and the labels of its buttons."""
    with translation.override(language), timezone.override(SYDNEY):
        return [*_notices(), *_suggestions(), *_others()]


def _notices():
    midnight = datetime(2027, 9, 30, tzinfo=SYDNEY)
    yield (
        "notice",
        str(LimitReached(OverTheLimit(1000_00, 200_00, 301_00, 300_00, 1, midnight, None))),
    )
    needs = "That ante, its bet and the side bet need %(needed)s, and you have %(held)s."
    finish = "Finish your open hand of %(games)s before you refill."
    sentences = [
        say(needs, needed=dollars(301_00), held=dollars(200_00)),
        say(finish, domain="django", games="Double Double Bonus"),
    ]
    yield "notice", " ".join(sentences), say("Go to your open hand")


def _suggestions():
    settling_in = say("Settling in? You can change these under Options at any time.")
    yield "suggestion", settling_in, say("Keep my bet"), say("Coach me")

    bet = Tournament(game=DOUBLE_JOKER.slug, unit_cents=25, units=5, lines=10).bet_in_words
    also_in = "You are also in %(tournament)s, where hands at %(bet)s will count."
    for news, name in [
        (
            ["The tournament has ended.", "The host has still to confirm the standings."],
            "Club night",
        ),
        (["That was your last hand."], LONG_NAME),
    ]:
        text = " ".join([*map(say, news), say(also_in, tournament=name, bet=bet)])
        yield "suggestion", text, say("Switch to it", "a tournament")

    sentences = [
        say("%(tournament)s has ended.", tournament=LONG_NAME),
        say("You finished joint %(place)s.", place=say("%(place)snd", "ordinal: two", place=2)),
        say("Your prize of %(prize)s has been paid.", prize=dollars(1000_00)),
    ]
    yield "suggestion", " ".join(sentences), say("Standings")


def _others():
    yield (
        "alarm",
        say(
            "Warning: this hand does not have the seed that you sent. "
            "Unless you played it on another device, the site changed it."
        ),
    )
    yield "hint", _hint()
    jackpot = "Jackpot! %(name)s has won %(prize)s with a straight flush."
    yield "news", say(jackpot, name="W" * 30, prize=dollars(218_047_37))


def _hint():
    names = [plays.name_play(DOUBLE_JOKER, play) for play in PLAYS_WITH_LONG_NAMES]
    *_, other, best = sorted(names, key=len)
    (queen,) = read_cards("Qh")
    sentences = [
        say("Coach: hold %(cards)s.", cards=f"10♠ J♠ Q♠ {say('joker')}"),
        capfirst(say("%(best)s beats %(other)s here.", best=best, other=other)),
        say("An exception to the full card’s step %(step)s", step=23) + ".",
        plays.explain_penalty(PenaltyCard(queen, Penalty.STRAIGHT)),
    ]
    return " ".join(sentences)
