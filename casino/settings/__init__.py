"""The project's settings. `site` has what an operator can change, and the rest follows from it."""

import os

import django_stubs_ext

from casino.runtime import misspelt_settings
from casino.settings import backends, site
from casino.settings.accounts import *
from casino.settings.backends import *
from casino.settings.base import *
from casino.settings.languages import *
from casino.settings.site import *

django_stubs_ext.monkeypatch()

# NumPy would spread its sums over every core, and take them from the bets.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

# The commands print these as they start.
CASINO_WARNINGS = misspelt_settings.check(site.names_in_files)
if site.smtp and not backends.sender:
    CASINO_WARNINGS.append(
        f"Mail is sent from {backends.DEFAULT_FROM_EMAIL}, which your mail server may refuse. "
        "Set CASINO_FROM_EMAIL."
    )
