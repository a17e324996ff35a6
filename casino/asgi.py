"""The ASGI application, which `casino serve` runs."""

from casino.runtime import web_process

web_process.start()

from casino.runtime.asgi_handler import Handler  # noqa: E402  # Django must be set up first

application = Handler()
