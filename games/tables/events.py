"""Push each table's changes to its streams in this process, whichever process made them.

One loop asks the database which tables have changed, for all the streams together. That needs
nothing installed, and works through a connection pooler, as PostgreSQL's LISTEN would not.
"""

import asyncio
import logging
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field

from django.db import connection
from django.utils import translation

from core.bulk import batches
from core.database import is_outage
from core.event_streams import Events, event
from games.tables import snapshots, table_json

logger = logging.getLogger(__name__)
LOOK_EVERY_SECONDS = 0.05
MOST_STREAMS_A_PLAYER = 100  # in each process. One more ends their oldest.


@dataclass(eq=False)
class Stream:
    code: str
    player_id: int
    language: str  # of the request that opened it
    version: int  # of the table, as it was last written for this stream
    # A slow reader is sent only the newest state. None ends the stream.
    waiting: bytes | None = None
    has_news: asyncio.Event = field(default_factory=asyncio.Event)

    def put(self, waiting: bytes | None) -> None:
        self.waiting = waiting
        self.has_news.set()


class Streams:
    """The open streams of one process. Only the event loop changes it, so it needs no lock."""

    def __init__(self) -> None:
        self._open: list[Stream] = []
        self._watching: asyncio.Task[None] | None = None
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="table events")

    async def follow(self, code: str, player_id: int, language: str, version: int) -> Events:
        """Yield a table as this player may see it, after each change since `version`."""
        own = [each for each in self._open if each.player_id == player_id]
        if len(own) >= MOST_STREAMS_A_PLAYER:
            self._end(own[0])
        stream = Stream(code, player_id, language, version)
        self._open.append(stream)
        if not self._watching or self._watching.done():
            self._watching = asyncio.create_task(self._watch())
        try:
            while await stream.has_news.wait() and stream.waiting:
                stream.has_news.clear()
                yield stream.waiting
        finally:
            self._end(stream)

    def _end(self, stream: Stream) -> None:
        if stream in self._open:
            self._open.remove(stream)
            stream.put(None)

    async def _watch(self) -> None:
        on_the_thread = asyncio.get_running_loop().run_in_executor
        while self._open:
            try:
                news = await on_the_thread(self._thread, _write_changes, list(self._open))
            except Exception as error:
                logger.error("The tables could not be read, so their streams end: %s", error)
                for stream in list(self._open):
                    self._end(stream)
                break
            still_open = set(self._open)
            for stream in still_open.intersection(news):
                stream.put(news[stream])
            await asyncio.sleep(LOOK_EVERY_SECONDS)
        self._thread.submit(lambda: connection.close())  # each thread has a connection of its own


def _write_changes(streams: list[Stream]) -> dict[Stream, bytes | None]:
    """Write an event for each stream whose table has changed. Each table is read once."""
    by_table = defaultdict(list)
    news: dict[Stream, bytes | None] = {}
    for stream in streams:
        by_table[stream.code].append(stream)
    for codes in batches(list(by_table)):
        for code, version in snapshots.versions(codes):
            if behind := [each for each in by_table[code] if each.version < version]:
                news |= _write_a_table(code, behind)
    return news


def _write_a_table(code: str, streams: list[Stream]) -> dict[Stream, bytes | None]:
    viewers = defaultdict(set)
    for stream in streams:
        viewers[stream.language].add(stream.player_id)
    try:
        now = snapshots.read(code, {stream.player_id for stream in streams})
        events = {language: _write_in(language, now, ids) for language, ids in viewers.items()}
    except Exception as error:
        if is_outage(error):
            raise
        logger.exception("A table could not be read, so its streams end.")
        return dict.fromkeys(streams)
    for stream in streams:
        stream.version = now.table.version
    return {stream: events[stream.language][stream.player_id] for stream in streams}


def _write_in(language: str, now: snapshots.Snapshot, viewer_ids: set[int]) -> dict[int, bytes]:
    with translation.override(language):
        shared = table_json.for_everyone(now)
        return {pk: event(table_json.for_a_viewer(now, shared, pk)) for pk in viewer_ids}


streams = Streams()
