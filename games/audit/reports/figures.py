"""A report's tables: the day's books, and what was staked and paid beside what was expected."""

import csv
import io
from collections.abc import Mapping
from datetime import date

from accounts.models import TransferKind
from games.audit import selectors
from games.audit.models import Report
from games.audit.tallies import GameTally
from games.engine import GAMES, jackpot
from games.payouts import side_bet_totals
from games.payouts.play_totals import PlayTotals
from games.wording import vocabulary

# A report's page groups wagers into bands, each up to so many cents. Its CSV lists every wager.
BANDS = {"up to $1": 1_00, "over $1, to $5": 5_00, "over $5, to $25": 25_00, "over $25": 2**63}
_ALL_TIME = "all time"
_CSV_AMOUNTS = ("hands", "staked_cents", "paid_cents", "expected_paid_cents")
_CSV_RETURNS = ("actual_return", "expected_return", "best_play_return")


def meter_lines(meter: Mapping[str, int]) -> list[tuple[str, int]]:
    """Give the sum that leads from the jackpot's opening meter to its closing one."""
    return [
        ("Opening meter", meter["opening_cents"]),
        ("+ Contributions", meter["contributed_cents"]),
        ("+ Top-ups", meter["topped_up_cents"]),
        ("− Prizes", meter["taken_cents"]),
        ("= Closing meter", meter["closing_cents"]),
    ]


class DayBooks:
    """The sums of money that follow from a report's stored figures."""

    def __init__(self, report: Report) -> None:
        self._figures = report.figures
        self._meter = report.figures.get("meter", {})  # days sealed before the jackpot have none

    @property
    def play(self) -> PlayTotals:
        """What the day's hands and side bets staked and paid, all together."""
        return PlayTotals(
            self._figures["hands"],
            self._figures["staked_cents"] + self._meter.get("side_bets", 0) * jackpot.STAKE_CENTS,
            self._figures["paid_cents"] + self._meter.get("paid_cents", 0),
        )

    @property
    def movements(self) -> list[tuple[str, int]]:
        """The label and the total in cents of each kind of transfer that was made."""
        moved = self._figures["moved_cents"]
        return [(f"{kind.label}s", moved[kind]) for kind in TransferKind if kind in moved]

    @property
    def meter_lines(self) -> list[tuple[str, int]]:
        return meter_lines(self._meter)

    @property
    def owed_cents(self) -> int:
        held_cents = self._figures["closing_cents"] + self._figures["open_stakes_cents"]
        return int(held_cents + self._meter.get("closing_cents", 0))


class Performance:
    """The play of a report's day, of its month and year so far, and of all time."""

    def __init__(self, report: Report) -> None:
        day = report.date
        starts = {"day": day, "month": day.replace(day=1), "year": date(day.year, 1, 1)}
        starts[_ALL_TIME] = date.min
        self._periods = selectors.games_since(report, starts)
        self._games = [slug for slug in GAMES if slug in self._periods[_ALL_TIME].games]
        self._side_bets = {
            period: side_bet_totals.summed(selectors.side_bets_since(report, first))
            for period, first in starts.items()
        }

    def _stakes(self, period: str, game: str) -> dict[int, PlayTotals]:
        return dict(
            sorted(self._periods[period].games.get(game, GameTally()).by_wager_cents.items())
        )

    def _between(self, game: str, above: int, up_to: int) -> dict[str, PlayTotals]:
        """Total a game's wagers in a range, for each period."""
        periods = {}
        for period in self._periods:
            stakes = self._stakes(period, game).items()
            periods[period] = PlayTotals.sum(play for at, play in stakes if above < at <= up_to)
        return _without_repeats(periods)

    def by_game(self) -> dict[str, dict[str, PlayTotals]]:
        """Give the totals in each period of each game, of the side bets, and of them all."""
        tables = {GAMES[game].name: self._between(game, 0, 2**63) for game in self._games}
        if side_bets := _without_repeats(self._side_bets):
            tables["Side bets"] = side_bets
        if len(tables) > 1:
            tables["In all"] = _without_repeats(
                {name: games.play + self._side_bets[name] for name, games in self._periods.items()}
            )
        return tables

    def of_the_day(self) -> dict[str, PlayTotals]:
        """Give the day's totals of each game played, of the side bets, and of them all."""
        rows = {GAMES[game].name: self._periods["day"].games.get(game) for game in self._games}
        played = {name: tally.play for name, tally in rows.items() if tally}
        if self._side_bets["day"].staked_cents:
            played["Side bets"] = self._side_bets["day"]
        if len(played) > 1:
            played["In all"] = PlayTotals.sum(played.values())
        return played

    def by_band(self) -> dict[str, dict[str, PlayTotals]]:
        limits = [0, *BANDS.values()]
        bands = {
            f"{GAMES[game].name}, {vocabulary(GAMES[game]).wager}s {band}": self._between(
                game, above, up_to
            )
            for game in self._games
            for band, above, up_to in zip(BANDS, limits, limits[1:], strict=False)
        }
        return {name: periods for name, periods in bands.items() if periods}

    def as_csv(self) -> str:
        output = io.StringIO()
        writer = csv.writer(output)
        writer.writerow(["period", "game", "wager_cents", *_CSV_AMOUNTS, *_CSV_RETURNS])
        for period in self._periods:
            by_game = {game: self._stakes(period, game) for game in self._games}
            if self._side_bets[_ALL_TIME].staked_cents:
                by_game["side-bet"] = {jackpot.STAKE_CENTS: self._side_bets[period]}
            for game, stakes in by_game.items():
                for wager, play in (*stakes.items(), ("all", PlayTotals.sum(stakes.values()))):
                    amounts = (getattr(play, name) for name in _CSV_AMOUNTS)
                    shares = (getattr(play, name) for name in _CSV_RETURNS)
                    returns = (share if share.whole else "" for share in shares)
                    writer.writerow([period, game, wager, *amounts, *returns])
        return output.getvalue()


def _without_repeats(periods: dict[str, PlayTotals]) -> dict[str, PlayTotals]:
    """Label each period, leaving out any that has no more play than the shorter one before it."""
    kept, staked_cents = {}, 0
    for period, play in periods.items():
        if play.staked_cents > staked_cents:
            kept[period.capitalize()], staked_cents = play, play.staked_cents
    return kept
