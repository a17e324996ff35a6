"""The ASGI application, which `casino serve` runs."""

import gc
import sys
from importlib import import_module

from casino.runtime import web_process

web_process.start()

from casino.runtime.asgi_handler import Handler  # noqa: E402  # Django must be set up first

application = Handler()
# Without this, each full collection would stop every request to look through all the modules.
import_module("casino.urls")
gc.freeze()
# A bet gives up Python's lock at every statement. This is how long a busy page may then keep it.
sys.setswitchinterval(0.002)
