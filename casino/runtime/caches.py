"""The cache backends, in which all processes count allauth's rate limits together."""

import logging
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from django.core.cache import caches
from django.core.cache.backends import redis
from django.core.files import locks

from accounts.allauth_internals import without_future_attempts
from core.django_internals import ExpiringFileCache

logger = logging.getLogger(__name__)
RETRY_SECONDS = 10
T = TypeVar("T")


class FolderCache(ExpiringFileCache):
    """A file cache whose `add` is atomic. Django's own lets two processes add one key."""

    def __init__(self, folder: str, params: dict[str, Any]) -> None:
        super().__init__(folder, params)
        self._folder = Path(folder)

    def add(self, *args: Any, **kwargs: Any) -> bool:
        with (self._folder / "lock").open("ab") as turn:
            locks.lock(turn, locks.LOCK_EX)
            return super().add(*args, **kwargs)

    def get(self, key: Any, *args: Any, **kwargs: Any) -> Any:
        return without_future_attempts(key, super().get(key, *args, **kwargs))


class RedisCache(redis.RedisCache):
    """A Redis cache that falls back to the folder cache.

    While Redis is down, people still sign in, and each machine keeps its own counts.
    """

    retry_at = 0.0

    def add(self, *args: Any, **kwargs: Any) -> bool:
        return self._either(super().add, caches["folder"].add, *args, **kwargs)

    def get(self, key: Any, *args: Any, **kwargs: Any) -> Any:
        value = self._either(super().get, caches["folder"].get, key, *args, **kwargs)
        return without_future_attempts(key, value)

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
