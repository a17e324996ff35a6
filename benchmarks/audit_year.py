"""A whole night after a year of history, against a site's first. Name the databases to run on.

The older days that a night reads again are left out. This takes about twenty minutes a database.
"""

import json
import sys
from datetime import timedelta

import django
from django.db import transaction

from benchmarks import audit
from benchmarks.harness import Results, throwaway_site

DAYS, HANDS_A_DAY, TURNS = 365, 2_000, 7


def night() -> float:
    """Time the sealing of yesterday, and undo it, so that it can be timed again."""
    from games.audit.checks import sealed_days

    sealed_days.RECHECKED_HANDS = 0
    with transaction.atomic():
        seconds = audit.audit()["seconds"]
        transaction.set_rollback(True)
    return seconds


def compare(database: str, results: Results) -> None:
    with throwaway_site(database) as new, throwaway_site(database) as old:
        for site, days in ((new, 1), (old, 1 + DAYS)):
            site.casino("simulate", "--hands", days * HANDS_A_DAY, "--days", days, "--players", 200)
        old.python("-m", "benchmarks.audit_year", "seal")
        # In turns, so that a busy moment of the machine falls on both.
        turns = [
            [site.python("-m", "benchmarks.audit_year", "night") for site in (new, old)]
            for _ in range(TURNS)
        ]
    first, later = map(min, zip(*turns, strict=True))
    name = f"{database}, {HANDS_A_DAY:,} hands after {DAYS} such days"
    results.add(name, f"{later:.2f} s against {first:.2f} s", later / first, 1.2)


def seal_the_year() -> int:
    from games.audit import services as audit_services

    return sum(1 for _ in audit_services.audit(audit.yesterday() - timedelta(days=1)))


def main(arguments: list[str]) -> None:
    if arguments in (["night"], ["seal"]):
        django.setup()
        print(json.dumps(night() if arguments == ["night"] else seal_the_year()))
        return
    results = Results()
    for database in arguments or ("sqlite", "postgresql"):
        compare(database, results)
    results.finish()


if __name__ == "__main__":
    main(sys.argv[1:])
