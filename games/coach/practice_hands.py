"""Pick the hands of a drill: real choices, whose answer is not always the same."""

import random
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any

from games.coach.rivals import Contest, contest_in, is_worth_a_look
from games.engine import GAMES, Cards
from games.lazy_solver import best_decisions, strategist_for
from games.odds.strategy.plays import Kind, Play

DEALS_FOR_A_HARD_HAND = 30
ROUNDS_OF_DEALS = 4  # at most, since some pay tables have no hard hands
DEALS_FOR_A_TOPIC = 240
DEALS_FOR_A_STUD_TOPIC = 40  # they are slower to deal, and more of them fit
HANDS_WEIGHED = 60  # of those that fit a topic
HANDS_COMPARED = 3  # of those that are real choices
OWN_SHARE = 0.7  # of a machine's drill, in which the play that it is about is the best

_ACE_KING = Play(Kind.BET_ACE_KING), Play(Kind.FOLD_ACE_KING)
_A_PAIR_OR_NOTHING = Play(Kind.BET_PAIR), Play(Kind.FOLD_LESS)
_ACE_KING_OR_LESS = Play(Kind.BET_ACE_KING), Play(Kind.FOLD_LESS)
# Each of Stud's drills has a kind of hand to bet, and one like it to fold.
_STUD_DRILLS = {
    Kind.BET_PAIR: _A_PAIR_OR_NOTHING,
    Kind.FOLD_PAIR: _A_PAIR_OR_NOTHING,
    Kind.BET_ACE_KING: _ACE_KING,
    Kind.FOLD_ACE_KING: _ACE_KING,
    Kind.BET_LESS: _ACE_KING_OR_LESS,
    Kind.FOLD_LESS: _ACE_KING_OR_LESS,
}


def close_call(game: str, table: Any, coins: int, chance: random.Random) -> Cards:
    """Pick a hand whose two best choices are close, and are both plays that a learner would weigh.

    Each kind of choice among the deals is equally likely, or the commonest would fill the drill.
    """
    for _ in range(ROUNDS_OF_DEALS):
        hands = _promising_deals(game, chance)
        by_kind: defaultdict[tuple[Play, Play], list[Contest]] = defaultdict(list)
        for contest in _contests(game, hands, table, coins):
            if contest.is_runner_up and contest.is_close:
                by_kind[contest.best, contest.rival].append(contest)
        if by_kind:
            return _closest(chance.choice([*by_kind.values()]))
    return hands[0]


def _promising_deals(game: str, chance: random.Random) -> list[Cards]:
    """Deal half the hands as the game does, and half around a play, to bring up the rarer ones."""
    rules, strategist, half = GAMES[game], strategist_for(game), DEALS_FOR_A_HARD_HAND // 2
    plays = chance.choices([*filter(is_worth_a_look, strategist.plays())], k=half)
    plain = [tuple(chance.sample(rules.deck, rules.cards_seen)) for _ in range(half)]
    return plain + [strategist.deal_with(play, chance) for play in plays]


def drill_hand(
    game: str, plays: Sequence[Play], table: Any, coins: int, chance: random.Random
) -> Cards:
    """Pick a hand for a drill on one play, or on the choice between two."""
    if bet_and_fold := _STUD_DRILLS.get(plays[0].kind):
        return _bet_or_fold(game, chance.choice(bet_and_fold), table, coins, chance)
    if plays[0] == plays[-1]:
        return _for_or_against(game, plays[0], table, coins, chance)
    return _one_or_the_other(game, plays, table, coins, chance)


def _bet_or_fold(game: str, wanted: Play, table: Any, coins: int, chance: random.Random) -> Cards:
    hands = [strategist_for(game).deal_with(wanted, chance) for _ in range(DEALS_FOR_A_STUD_TOPIC)]
    fitting = _by_best_play(game, hands, table, coins)[wanted]
    return _most_telling(_contests(game, fitting, table, coins)) or (fitting or hands)[0]


def _for_or_against(game: str, play: Play, table: Any, coins: int, chance: random.Random) -> Cards:
    """Pick a hand in which a play is best or, at times, one in which it only tempts."""
    hands = [strategist_for(game).deal_with(play, chance) for _ in range(DEALS_FOR_A_TOPIC)]
    own = _by_best_play(game, hands, table, coins)[play]
    if chance.random() >= OWN_SHARE or not own:
        others = _contests(game, [cards for cards in hands if cards not in own], table, coins)
        near = (each for each in others if each.is_runner_up or each.is_close)
        if tempting := _most_telling(each for each in near if each.rival == play):
            return tempting
    return _most_telling(_contests(game, own, table, coins)) or (own or hands)[0]


def _one_or_the_other(
    game: str, plays: Sequence[Play], table: Any, coins: int, chance: random.Random
) -> Cards:
    """Pick a hand that offers both plays. Mostly the first is best, and at times the second."""
    strategist, decisions = strategist_for(game), GAMES[game].decisions
    hands = [strategist.deal_with(chance.choice(plays), chance) for _ in range(DEALS_FOR_A_TOPIC)]
    by_best = _by_best_play(game, hands, table, coins)

    def offers(cards: Cards, play: Play) -> bool:
        return any(strategist.classify(cards, each) == play for each in decisions)

    turns = [plays, plays[::-1]] if chance.random() < OWN_SHARE else [plays[::-1], plays]
    for best, other in turns:
        with_both = (cards for cards in by_best[best] if offers(cards, other))
        if fitting := [*islice(with_both, HANDS_WEIGHED)]:
            contests = _contests(game, fitting, table, coins)
            return _most_telling(each for each in contests if each.rival == other) or fitting[0]
    return (by_best[plays[0]] or hands)[0]


def _by_best_play(
    game: str, hands: list[Cards], table: Any, coins: int
) -> defaultdict[Play, list[Cards]]:
    grouped: defaultdict[Play, list[Cards]] = defaultdict(list)
    for cards, best in zip(hands, best_decisions(game, hands, table, coins), strict=True):
        grouped[strategist_for(game).classify(cards, best)].append(cards)
    return grouped


def _contests(game: str, hands: list[Cards], table: Any, coins: int) -> Iterator[Contest]:
    """Weigh the first of these hands, one at a time, and give those that are real choices."""
    return filter(None, (contest_in(game, cards, table, coins) for cards in hands[:HANDS_WEIGHED]))


def _most_telling(contests: Iterable[Contest]) -> Cards | None:
    """Take the closest of a few hands, and if possible of those whose rival is the runner-up."""
    direct: list[Contest] = []
    others: list[Contest] = []
    for contest in contests:
        (direct if contest.is_runner_up else others).append(contest)
        if len(direct) == HANDS_COMPARED:
            break
    return _closest(direct or others) if direct or others else None


def _closest(contests: list[Contest]) -> Cards:
    return min(contests, key=lambda contest: contest.lead).cards
