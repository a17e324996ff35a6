from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec, TypeVar, cast

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.views.decorators.cache import never_cache

from accounts import zones
from accounts.models import User

P = ParamSpec("P")
R = TypeVar("R")


class PlayerRequest(HttpRequest):
    user: User


def player_page(
    view: Callable[Concatenate[PlayerRequest, P], R],
) -> Callable[..., HttpResponse]:
    """For a signed-in player, and never from a cache: Back must not show an old balance."""

    @wraps(view)
    def in_their_zone(request: PlayerRequest, /, *args: P.args, **kwargs: P.kwargs) -> R:
        with timezone.override(zones.of(request)):
            return view(request, *args, **kwargs)

    return never_cache(login_required(cast("Callable[..., HttpResponse]", in_their_zone)))
