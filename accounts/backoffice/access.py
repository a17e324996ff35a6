"""Who may come into the back office. Every one of its addresses is made here."""

from collections.abc import Callable
from typing import Any

from allauth.mfa.utils import is_mfa_enabled
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import permission_required, user_passes_test
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path, reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.backoffice.lists import RecordList

View = Callable[..., Any]


def page(route: str, view: View, permission: str | tuple[()], name: str) -> URLPattern:
    """Make the address of a page that only reads."""
    return form_page(route, require_safe(view), permission, name)


def form_page(route: str, view: View, permission: str | tuple[()], name: str) -> URLPattern:
    """Make the address of a page for operators that takes any method, as a form's page must."""
    view = permission_required(permission, raise_exception=True)(view)
    view = user_passes_test(_may_come_in, login_url="backoffice:login")(view)
    return path(route, never_cache(view), name=name)


def action(route: str, view: View, permission: str, name: str) -> URLPattern:
    """Make the address of a form that changes something."""

    def if_posted(request: HttpRequest, **kwargs: Any) -> Any:
        """Run the view for a POST, and redirect anything else with a message.

        A form that was sent after its sign-in had expired comes back here as a GET.
        """
        if request.method == "POST":
            return view(request, **kwargs)
        messages.info(request, "No form came with that request, so it did nothing.")
        parent = request.path.rstrip("/").rpartition("/")[0]
        return redirect(f"{parent}/change/" if kwargs else f"{parent}/")

    return form_page(route, if_posted, permission, name)


def list_and_download(route: str, view: type[RecordList[Any]], permission: str) -> list[URLPattern]:
    """Make the addresses of a list of records, and of its CSV."""
    return [
        page(route, view.as_view(), permission, view.name),
        page(f"{route}csv/", view.as_view(as_csv=True), permission, f"{view.name}_csv"),
    ]


def _may_come_in(user: Any) -> bool:
    if not user.is_staff or user.is_suspended_operator:
        return False
    return not settings.CASINO_URL.startswith("https:") or bool(is_mfa_enabled(user))


def sign_in_or_explain(request: HttpRequest) -> HttpResponse:
    """Send someone on to the back office, or to what they must do first, or say why not."""
    user: Any = request.user
    if _may_come_in(user):
        return redirect("backoffice:index")
    if user.is_staff and user.is_suspended_operator:
        raise PermissionDenied("Your account is suspended, so the back office is closed to you.")
    if user.is_staff:
        messages.info(request, "Operators need a second factor. Set yours up to go on.")
        return redirect("mfa_index")
    if user.is_authenticated:
        raise PermissionDenied("The back office is for operators.")
    return redirect_to_login(request.GET.get("next") or reverse("backoffice:index"))
