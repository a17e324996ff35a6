"""The report's tables: what was staked and paid, beside what was expected."""

import csv
import io
from datetime import date

from games.audit import selectors
from games.audit.models import Report
from games.audit.tallies import GameTally
from games.engine import GAMES, jackpot
from games.payouts import side_bet_totals
from games.payouts.play_totals import PlayTotals
from games.wording import vocabulary

# A report's page groups wagers into bands, each up to so many cents. Its CSV lists every wager.
BANDS = {"up to $1": 1_00, "over $1, to $5": 5_00, "over $5, to $25": 25_00, "over $25": 2**63}


class Performance:
    def __init__(self, report: Report) -> None:
        day = report.date
        starts = {"Day": day, "Month": day.replace(day=1), "Year": date(day.year, 1, 1)}
        starts["All time"] = date.min
        self._periods = selectors.games_since(report, starts)
        self._games = [slug for slug in GAMES if slug in self._periods["All time"].games]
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
        columns = ["hands", "staked_cents", "paid_cents", "expected_paid_cents"]
        columns += ["actual_return", "expected_return", "best_play_return"]
        output = io.StringIO()
        writer = csv.writer(output)
        writer.writerow(["period", "game", "wager_cents", *columns])
        for period in self._periods:
            by_game = {game: self._stakes(period, game) for game in self._games}
            if self._side_bets["All time"].staked_cents:
                by_game["side-bet"] = {jackpot.STAKE_CENTS: self._side_bets[period]}
            for game, stakes in by_game.items():
                rows = {str(cents): [tally] for cents, tally in stakes.items()}
                for wager, tallies in (rows | {"all": list(stakes.values())}).items():
                    cells = (str(getattr(PlayTotals.sum(tallies), column)) for column in columns)
                    writer.writerow(
                        [period.lower(), game, wager, *("" if c == "–" else c for c in cells)]
                    )
        return output.getvalue()


def _without_repeats(periods: dict[str, PlayTotals]) -> dict[str, PlayTotals]:
    """Leave out each period that has no more play than the shorter one before it."""
    kept, staked_cents = {}, 0
    for period, play in periods.items():
        if play.staked_cents > staked_cents:
            kept[period], staked_cents = play, play.staked_cents
    return kept
