from collections.abc import Callable
from typing import Concatenate, ParamSpec, cast

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache

from accounts.models import User

P = ParamSpec("P")


class PlayerRequest(HttpRequest):
    user: User


def player_page(
    view: Callable[Concatenate[PlayerRequest, P], HttpResponse],
) -> Callable[..., HttpResponse]:
    """For a signed-in player, and never from a cache: Back must not show an old balance."""
    return never_cache(login_required(cast("Callable[..., HttpResponse]", view)))
