import json
import random
from fractions import Fraction

import numpy as np
import pytest
from django.core.management import call_command

from games.coach.wording.plays import name_play
from games.coach.wording.steps import quote_step
from games.engine import GAMES, Card, read_cards
from games.engine.cards import RANKS
from games.engine.caribbean_stud import Action
from games.engine.draw_poker import HOLDS
from games.odds.strategy.catalogue import STRATEGISTS
from games.solver import SOLVERS
from games.solver.distinct_hands import distinct_hands
from games.solver.draw_counts import every_deal
from tests.games.odds.strategy.made_cards import cards_of, reader_of
from tests.games.odds.strategy.reader import Reader, follow_stud
from tests.support.expected import MACHINES, expectations
from tests.support.players import MACHINE, STUD
from tests.support.site import casino

JACKS, BONUS_DEUCES = "jacks-or-better", "bonus-deuces"


def some_deals(game, count):
    """Random deals, and as many again that are made to offer each kind of play."""
    chance, strategist, rules = random.Random(5), STRATEGISTS[game], GAMES[game]
    plain = [tuple(chance.sample(rules.deck, rules.cards_seen)) for _ in range(count)]
    return plain + [strategist.deal_with(chance.choice(strategist.plays()), chance) for _ in plain]


@pytest.mark.slow
@pytest.mark.parametrize("game", MACHINES)
def test_a_machines_cards_are_short_and_close_and_read_as_they_are_meant(game):
    has_wild_cards = bool(GAMES[game].wild_cards)
    full, short = cards_of(game)["full"], cards_of(game)["short"]
    assert len(full.steps) <= (90 if has_wild_cards else 50)
    assert len(short.steps) <= (30 if has_wild_cards else 18)
    assert full.worst.cost <= Fraction(15, 100)
    assert short.worst.cost <= Fraction(1, 2)
    assert 0 <= 100 * (full.best_net - full.net) <= 0.03
    assert 0 <= 100 * (short.best_net - short.net) <= (0.085 if game == JACKS else 0.25)

    for card in (full, short):
        reader, examples = reader_of(game, card), [read_cards(s.example) for s in card.steps]
        assert [reader.follow(each)[0] for each in examples] == [*range(1, len(examples) + 1)]
        for cards in examples + some_deals(game, 1000):
            number, hold = STRATEGISTS[game].follow(card, cards)
            read_number, places = reader.follow(cards)
            assert number == read_number, cards
            # Two cards of one rank may be equally good by every word of the card.
            assert sorted(cards[at].rank for at in hold.places if not cards[at].is_joker) == sorted(
                cards[at].rank for at in places if not cards[at].is_joker
            )
            if hold.places != {*places}:
                theirs, solver = HOLDS[sum(1 << at for at in places)], SOLVERS[game]
                table = GAMES[game].house_table
                assert len({*expectations(solver, [cards] * 2, [hold, theirs], table, 5)}) == 1


@pytest.mark.slow
def test_a_reader_who_plays_every_deal_gets_exactly_the_stated_figures():
    card, every = cards_of(JACKS)["short"], every_deal(GAMES[JACKS])
    reader, weights = reader_of(JACKS, card), every.weights.tolist()
    deals = [
        tuple(Card(RANKS[rank] + "shcd"[suit]) for rank, suit in zip(*each, strict=True))
        for each in zip(every.ranks.T.tolist(), every.suits.T.tolist(), strict=True)
    ]
    holds = [HOLDS[sum(1 << at for at in reader.follow(cards)[1])] for cards in deals]
    solver = SOLVERS[JACKS]
    ways = every.weights.astype(object) @ solver.ways(deals, holds).astype(object)
    won = sum(ways * solver.nets(GAMES[JACKS].house_table, 5))
    assert sum(weights) == 2_598_960
    assert Fraction(won, sum(weights) * solver.common_ways) == card.net

    values = solver.hold_values(every, GAMES[JACKS].house_table, 5)
    losses = values.max(axis=0) - values[[*map(HOLDS.index, holds)], range(len(holds))]
    assert Fraction(int(every.weights[losses == 0].sum()), sum(weights)) == card.agreement
    assert Fraction(int(losses.max()), 5 * solver.common_ways) == card.worst.cost


def test_the_stud_card_loses_no_more_than_the_best_published_rules():
    card = cards_of(STUD)["full"]
    assert len(card.steps) <= 6
    assert card.best_net >= card.net >= Fraction(-1_041_417_758_724, 19_933_230_517_200)
    texts = [quote_step(GAMES[STUD], step) for step in card.steps]
    for cards in some_deals(STUD, 2000):
        assert follow_stud(texts, cards) == STRATEGISTS[STUD].follow(card, cards)


@pytest.mark.slow
@pytest.mark.parametrize("size", ["short", "full"])
@pytest.mark.parametrize("game", [JACKS, MACHINE, STUD])
def test_a_cards_worst_hand_is_played_and_priced_as_it_says(game, size):
    card, rules = cards_of(game)[size], GAMES[game]
    cards = read_cards(card.worst.cards)
    choices = SOLVERS[game].advise(cards, rules.house_table, rules.columns[-1]).choices
    worth = {str(choice.decision): choice.ev for choice in choices}
    assert str(STRATEGISTS[game].follow(card, cards)[1]) == card.worst.decision
    assert worth[card.worst.best_decision] == max(worth.values())
    assert worth[card.worst.best_decision] - worth[card.worst.decision] == card.worst.cost


@pytest.mark.slow
def test_the_stud_cards_agreement_is_that_of_playing_every_ace_king():
    card, solver, table = cards_of(STUD)["full"], SOLVERS[STUD], GAMES[STUD].house_table
    ranks, suits, weights = distinct_hands(5)
    ace_kings = (ranks[3] == 11) & (ranks[4] == 12) & (np.diff(ranks, axis=0) > 0).all(axis=0)
    wrong, gains = 0, [int(net) + 1 for net in solver.nets(table, 1)]
    for at in np.flatnonzero(ace_kings):
        own = [Card(RANKS[r] + "shcd"[s]) for r, s in zip(ranks[:, at], suits[:, at], strict=True)]
        deals = [(*own, up) for up in GAMES[STUD].deck if up not in own]
        by_rank = {deal[5].rank: deal for deal in deals}
        done = {rank: STRATEGISTS[STUD].follow(card, deal)[1] for rank, deal in by_rank.items()}
        over_folding = solver.ways(deals, [Action.BET] * 47) @ gains
        bets = np.array([done[deal[5].rank] is Action.BET for deal in deals])
        wrong += int(weights[at] * np.where(bets, over_folding < 0, over_folding > 0).sum())
    assert card.agreement == 1 - Fraction(wrong, 2_598_960 * 47)


@pytest.mark.slow
def test_the_commands_give_a_card_and_follow_it(tmp_path):
    arguments = [JACKS, "--pay", "full house=8", "--pay", "flush=5", "--json"]
    card = json.loads(casino(tmp_path, "strategy", *arguments, "--short").stdout)
    assert 0.972 < Fraction(card["return"]) < Fraction(card["best_play"]) < 0.973
    assert card["pay_table"]["prizes"]["flush"] == [5, 10, 15, 20, 25]
    assert 0.95 < Fraction(card["agreement"]) < 1
    assert 0 < Fraction(card["worst"]["cost"]) <= 0.5
    reader = Reader(GAMES[JACKS], [step["text"] for step in card["steps"]], card["notes"])
    worst = read_cards(" ".join(card["worst"]["cards"]))
    assert reader.follow(worst)[1] == card["worst"]["card"]["hold"] != card["worst"]["best"]["hold"]
    deals = some_deals(JACKS, 50)
    typed = "\n".join(" ".join(cards) for cards in deals)
    answers = casino(tmp_path, "advise", *arguments, "--card", "short", input=typed).stdout
    told = [json.loads(line)["card"] for line in answers.splitlines()]
    assert [(each["step"], each["hold"]) for each in told] == [*map(reader.follow, deals)]


def test_the_command_states_a_cards_agreement_and_worst_hand(capsys):
    call_command("strategy", STUD)
    card, printed = cards_of(STUD)["full"], capsys.readouterr().out
    assert f"agrees with best play on {float(card.agreement):.4%} of deals" in printed
    assert f"{card.worst.cards}, which gives up {float(card.worst.cost):.4f} of an ante" in printed


@pytest.mark.parametrize(
    ("game", "cards", "places", "name"),
    [
        (JACKS, "5s 5d 6c 7h 8s", [0, 1], "a low pair"),
        (JACKS, "5s 5d 6c 7h 8s", [0, 2, 3, 4], "four to an open straight"),
        (JACKS, "As Kd Qc Jh 3s", [0, 1, 2, 3], "four to an inside straight"),
        (JACKS, "Js Jd Ac 7h 8s", [0, 1, 2], "a high pair with a kicker"),
        (MACHINE, "X1 9s 9d Ts Js", [0, 1, 2], "three of a kind"),
        (MACHINE, "X1 9s 9d Ts Js", [0, 1, 3, 4], "four to a straight flush"),
        (MACHINE, "X1 9s 9d Ts Js", [1, 2], "throwing away a wild card"),
        (JACKS, "As Ad Ac 4h 8s", [0, 1, 2, 3], "three of a kind with a kicker"),
        (BONUS_DEUCES, "2s 2d 2c 2h As", [0, 1, 2, 3, 4], "four deuces with an ace"),
        (BONUS_DEUCES, "2s 2d Ac Ah As", [0, 1, 2, 3, 4], "five aces"),
        (BONUS_DEUCES, "2s 2d 4c 4h 4s", [0, 1, 2, 3, 4], "five of a kind (3–5)"),
        (BONUS_DEUCES, "2s 2d 9c 9h 9s", [0, 1, 2, 3, 4], "five of a kind (6–K)"),
    ],
)
def test_holds_have_the_names_that_players_use(game, cards, places, name):
    hold = HOLDS[sum(1 << at for at in places)]
    assert name_play(GAMES[game], STRATEGISTS[game].classify(read_cards(cards), hold)) == name
