from fractions import Fraction

from games.engine import jackpot
from games.engine.caribbean_stud import HANDS_OF_A_CATEGORY
from games.engine.jackpot import HOUSE_TERMS
from games.solver import SOLVERS


def test_the_ways_to_win_are_those_that_the_solver_counts():
    solver = SOLVERS["caribbean-stud"]
    counted = dict(zip(solver.rules.categories, solver.ways_dealt(), strict=True))
    assert counted == HANDS_OF_A_CATEGORY


def test_the_side_bet_returns_39_percent_at_the_start_and_breaks_even_at_218_047_dollars():
    assert jackpot.return_at(10_000_00, HOUSE_TERMS) == Fraction(941_800 + 76_000, 2_598_960)
    even = jackpot.break_even_cents(HOUSE_TERMS)
    assert even == 218_047_37
    assert jackpot.return_at(even - 1, HOUSE_TERMS) < 1 <= jackpot.return_at(even, HOUSE_TERMS)


def test_a_straight_flush_is_rounded_down_and_a_high_meter_needs_no_top_up():
    paid = jackpot.settle("straight_flush", 20_000_09, HOUSE_TERMS)
    assert (paid.payout_cents, paid.top_up_cents, paid.closing_cents) == (2_000_00, 0, 18_000_09)


def test_the_meter_starts_at_its_floor_of_ten_thousand_dollars_and_gains_sixty_cents():
    assert (jackpot.FIRST_METER_CENTS, *HOUSE_TERMS[:2]) == (10_000_00, 60, 10_000_00)


def test_the_long_run_returns_the_fixed_prizes_the_contributions_and_the_top_ups():
    least, most = (
        Fraction(941_800 + top_ups, 2_598_960) + Fraction(60, 100) for top_ups in (40_000, 76_000)
    )
    assert jackpot.long_run_return(HOUSE_TERMS) == (least, most)


def test_terms_that_pay_the_stake_back_without_a_meter_break_even_at_nothing():
    assert jackpot.break_even_cents(HOUSE_TERMS._replace(flush_cents=500_00)) == 0
