"""Everything that the site needs from django-allauth's private parts.

requirements.txt pins allauth to its minor version for this module's sake.
"""

import time
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from allauth.core import context
from allauth.core.internal import ratelimit
from allauth.mfa.totp.internal import auth as totp
from django.core.cache import cache
from django.http import HttpRequest

_APP = "allauth.account"
_RATE_LIMIT_PREFIX = "allauth:rl:"


def rate_limit_waits(request: HttpRequest, action: str, key: str) -> list[float]:
    """List the seconds until each of an action's full rate limits has room again.

    allauth caches the times of the attempts against each limit, newest first.
    """
    waits = []
    for rate in ratelimit.get_rates(app=_APP, action=action):
        cache_key = ratelimit.get_cache_key(request, app=_APP, action=action, rate=rate, key=key)
        if len(times := cache.get(cache_key, [])) >= rate.amount:
            waits.append(times[rate.amount - 1] + rate.duration - time.time())
    return waits


def clear_rate_limit(action: str, key: str) -> None:
    """Clear what is counted against this name or address, but never against the IP address."""
    ratelimit.clear(context.request, app=_APP, action=action, per="key", key=key)


def without_future_attempts(cache_key: str, value: Any) -> Any:
    """Drop the attempts that are dated in the future, if a cached value is a rate limit.

    An attempt from before the clock went back would never expire.
    """
    if cache_key.startswith(_RATE_LIMIT_PREFIX) and isinstance(value, list):
        return [at for at in value if at < time.time() + 60]
    return value


def pending_totp_secret() -> str:
    """Give the secret of the authenticator that this session is setting up."""
    return totp.get_totp_secret()


def set_pending_totp_secret(secret: str) -> None:
    context.request.session[totp.SECRET_SESSION_KEY] = secret


def sign_in_key(login: str) -> str:
    """Give the key under which failed sign-ins are counted: a name or address, in any case.

    A letter such as the long s, which a database takes for a plain one in capitals, would
    otherwise get tries of its own.
    """
    return login.upper().lower()


class AdapterWithSignInKey(DefaultAccountAdapter):
    """Has allauth count failed sign-ins under `sign_in_key`, as the site's forms do."""

    def _get_login_attempts_cache_key(self, request: HttpRequest, **credentials: Any) -> str:
        return sign_in_key(credentials.get("email", credentials.get("username", "")))
