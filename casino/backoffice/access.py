"""Every address of the back office is made here, and names the permission that it needs."""

from collections.abc import Callable
from typing import Any

from django.contrib import admin, messages
from django.contrib.auth.decorators import permission_required
from django.http import HttpRequest
from django.shortcuts import redirect
from django.urls import URLPattern, path
from django.views.decorators.http import require_safe

View = Callable[..., Any]


def page(route: str, view: View, permission: str, name: str) -> URLPattern:
    return _guarded(route, require_safe(view), permission, name)


def action(route: str, view: View, permission: str, name: str) -> URLPattern:
    def if_posted(request: HttpRequest, **kwargs: Any) -> Any:
        """A form that was sent after its sign-in had expired comes back here as a GET."""
        if request.method == "POST":
            return view(request, **kwargs)
        messages.info(request, "No form came with that request, so it did nothing.")
        parent = request.path.rstrip("/").rpartition("/")[0]
        return redirect(f"{parent}/change/" if kwargs else f"{parent}/")

    return _guarded(route, if_posted, permission, name)


def _guarded(route: str, view: View, permission: str, name: str) -> URLPattern:
    view = permission_required(permission, raise_exception=True)(view)
    return path(route, admin.site.admin_view(view), name=name)
