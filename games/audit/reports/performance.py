"""The report's tables: what was staked and paid, beside what was expected."""

import csv
import io
from datetime import date

from games.audit import earlier_days
from games.audit.models import Report
from games.audit.tallies import GameTally
from games.engine import GAMES
from games.reporting.play_totals import PlayTotals
from games.wording import vocabulary

# A report's page groups wagers into bands, each up to so many cents. Its CSV lists every wager.
BANDS = {"up to $1": 1_00, "over $1, to $5": 5_00, "over $5, to $25": 25_00, "over $25": 2**63}


class Performance:
    def __init__(self, report: Report) -> None:
        day = report.date
        starts = {"Day": day, "Month": day.replace(day=1), "Year": date(day.year, 1, 1)}
        self._periods = earlier_days.games_since(report, starts | {"All time": date.min})
        self._games = [slug for slug in GAMES if slug in self._periods["All time"].games]

    def _stakes(self, period: str, game: str) -> dict[int, PlayTotals]:
        return dict(
            sorted(self._periods[period].games.get(game, GameTally()).by_wager_cents.items())
        )

    def _between(self, game: str, above: int, up_to: int) -> dict[str, PlayTotals]:
        """Total a game's wagers in a range, for each period with more hands than the previous."""
        periods, hands = {}, 0
        for period in self._periods:
            stakes = self._stakes(period, game).items()
            figures = PlayTotals.sum([tally for cents, tally in stakes if above < cents <= up_to])
            if figures.hands > hands:
                periods[period], hands = figures, figures.hands
        return periods

    def by_game(self) -> dict[str, dict[str, PlayTotals]]:
        """Give each game's totals in each period, by the game's name."""
        return {GAMES[game].name: self._between(game, 0, 2**63) for game in self._games}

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
            for game in self._games:
                stakes = self._stakes(period, game)
                rows = {str(cents): [tally] for cents, tally in stakes.items()}
                for wager, tallies in (rows | {"all": list(stakes.values())}).items():
                    cells = (str(getattr(PlayTotals.sum(tallies), column)) for column in columns)
                    writer.writerow(
                        [period.lower(), game, wager, *("" if c == "–" else c for c in cells)]
                    )
        return output.getvalue()
