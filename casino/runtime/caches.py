"""The cache backends, in which all processes count allauth's rate limits together."""

import logging
import random
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from django.core.cache import caches
from django.core.cache.backends import filebased, redis
from django.core.files import locks

logger = logging.getLogger(__name__)
RETRY_SECONDS = 10
T = TypeVar("T")


def _without_the_future(key: str, value: Any) -> Any:
    """Drop the attempts that are dated in the future from a cached rate limit.

    allauth counts tries by their times. One from before the clock went back would never age.
    """
    if key.startswith("allauth:rl:") and isinstance(value, list):
        return [at for at in value if at < time.time() + 60]
    return value


class FolderCache(filebased.FileBasedCache):
    """A file cache whose `add` is atomic, and which culls only expired entries.

    Django's own lets two processes add one key, and when full drops counts at random.
    """

    def __init__(self, folder: str, params: dict[str, Any]) -> None:
        super().__init__(folder, params)
        self._folder = Path(folder)

    def add(self, *args: Any, **kwargs: Any) -> bool:
        with (self._folder / "lock").open("ab") as turn:
            locks.lock(turn, locks.LOCK_EX)
            return super().add(*args, **kwargs)

    def get(self, key: Any, *args: Any, **kwargs: Any) -> Any:
        return _without_the_future(key, super().get(key, *args, **kwargs))

    def _cull(self) -> None:
        if random.random() < 0.01:
            for path in self._folder.glob(f"*{self.cache_suffix}"):
                with suppress(FileNotFoundError), path.open("rb") as entry:
                    self._is_expired(entry)  # type: ignore[attr-defined]  # which deletes it


class RedisCache(redis.RedisCache):
    """A Redis cache that falls back to the folder cache.

    While Redis is down, people still sign in, and each machine keeps its own counts.
    """

    retry_at = 0.0

    def add(self, *args: Any, **kwargs: Any) -> bool:
        return self._either(super().add, caches["folder"].add, *args, **kwargs)

    def get(self, key: Any, *args: Any, **kwargs: Any) -> Any:
        value = self._either(super().get, caches["folder"].get, key, *args, **kwargs)
        return _without_the_future(key, value)

    def set(self, *args: Any, **kwargs: Any) -> None:
        self._either(super().set, caches["folder"].set, *args, **kwargs)

    def delete(self, *args: Any, **kwargs: Any) -> bool:
        return self._either(super().delete, caches["folder"].delete, *args, **kwargs)

    def _either(
        self, in_redis: Callable[..., T], in_the_folder: Callable[..., T], *args: Any, **kwargs: Any
    ) -> T:
        from redis import RedisError

        if time.monotonic() >= RedisCache.retry_at:
            try:
                return in_redis(*args, **kwargs)
            except RedisError as error:
                logger.warning("Redis did not answer, so this machine counts alone: %s", error)
                RedisCache.retry_at = time.monotonic() + RETRY_SECONDS
        return in_the_folder(*args, **kwargs)
