"""The site's settings, with one more address: a stock view that only checks a session."""

from casino.settings import *  # noqa: F403

ROOT_URLCONF = "benchmarks.baseline_urls"
