"""The site's own settings, in a process whose clock is ahead by CHAOS_SECONDS_AHEAD."""

import os
import time

import time_machine

from casino.settings import *  # noqa: F403

time_machine.travel(time.time() + float(os.environ["CHAOS_SECONDS_AHEAD"])).start()
time.time()  # which sets that clock ticking
