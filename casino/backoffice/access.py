"""Every address of the back office is made here, and names the permission that it needs."""

from collections.abc import Callable, Sequence
from typing import Any

from django.contrib import admin
from django.contrib.auth.decorators import permission_required
from django.urls import URLPattern, path
from django.views.decorators.http import require_http_methods

View = Callable[..., Any]


def page(route: str, view: View, permission: str, name: str) -> URLPattern:
    return _guarded(route, view, permission, name, ["GET", "HEAD"])


def action(route: str, view: View, permission: str, name: str) -> URLPattern:
    return _guarded(route, view, permission, name, ["POST"])


def _guarded(
    route: str, view: View, permission: str, name: str, methods: Sequence[str]
) -> URLPattern:
    view = require_http_methods(list(methods))(view)
    view = permission_required(permission, raise_exception=True)(view)
    return path(route, admin.site.admin_view(view), name=name)
