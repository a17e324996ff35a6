"""Run the study of the audit's tests of luck. It imports the audit's models, so it needs a site."""

import os

import django

from benchmarks.harness import throwaway_site
from tests.support.site import environment


def main() -> None:
    with throwaway_site() as site:
        os.environ.update(environment(site.folder, DJANGO_SETTINGS_MODULE="casino.settings"))
        django.setup()
        from benchmarks import luck_study

        luck_study.report()


if __name__ == "__main__":
    main()
