"""Do the lobby, the club page, a trophy case and a hand slow down from 10,000 hands to 1,000,000?

Name the databases to run on. Two sites hold a month of a simulated club each, and are asked in
turns. This takes about five minutes a database.
"""

import sys
from collections.abc import Callable

from benchmarks.harness import Results
from benchmarks.scale import MANY, Filled, filled, in_turns

FEW, TURNS = 10_000, 301
CLUB = "--tournament", "--club"


def _page(path: str) -> Callable[[Filled], object]:
    return lambda site: site.player.fetch(path)


# Each with the most that it may take on the large site, against its time on the small one.
MEASURES: dict[str, tuple[Callable[[Filled], object], float]] = {
    "lobby": (_page("/"), 1.5),
    "club page": (_page("/club/"), 1.5),
    "trophy case": (_page("/trophies/"), 1.5),
    "trophy case of Stud": (_page("/trophies/?game=caribbean-stud"), 1.5),
    "a hand": (lambda site: site.player.play("double-joker"), 1.1),
}


def main(databases: list[str]) -> None:
    results = Results()
    for database in databases or ("sqlite", "postgresql"):
        with (
            filled(database, MANY, results, *CLUB) as many,
            filled(database, FEW, results, *CLUB) as few,
        ):
            for name, (ask, at_most) in MEASURES.items():
                large, small = in_turns(ask, [many, few], TURNS)
                measured = f"{large:.1f} ms against {small:.1f} ms with {FEW:,} hands"
                results.add(f"{database}: {name}", measured, large / small, at_most)
    results.finish()


if __name__ == "__main__":
    main(sys.argv[1:])
