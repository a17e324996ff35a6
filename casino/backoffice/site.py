from typing import Any
from urllib.parse import urlencode

from django.conf import settings
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, URLResolver, include, path, reverse


class Backoffice(admin.AdminSite):
    def has_permission(self, request: HttpRequest) -> bool:
        from allauth.mfa.utils import is_mfa_enabled

        operator: Any = request.user
        if not super().has_permission(request) or operator.is_suspended_operator:
            return False
        return not settings.CASINO_URL.startswith("https:") or bool(is_mfa_enabled(operator))

    def get_urls(self) -> list[URLPattern | URLResolver]:
        """None of Django's own extras, such as autocomplete: each would be one more way in."""
        from casino.backoffice import dashboard, payouts, reviews

        return [
            path("", self.admin_view(dashboard.index), name="index"),
            path("login/", self.login, name="login"),
            path("logout/", self.logout, name="logout"),
            *payouts.urls(),
            *reviews.urls(),
            *(
                path(f"{model._meta.app_label}/{model._meta.model_name}/", include(each.urls))
                for model, each in self._registry.items()
            ),
        ]

    def login(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        """Django's own form would bypass allauth's rate limits and second factor."""
        if self.has_permission(request):
            return redirect("admin:index")
        operator: Any = request.user
        if super().has_permission(request) and operator.is_suspended_operator:
            raise PermissionDenied(
                "Your account is suspended, so the back office is closed to you."
            )
        if super().has_permission(request):
            messages.info(request, "Operators need a second factor. Set yours up to go on.")
            return redirect("mfa_index")
        if request.user.is_authenticated:
            raise PermissionDenied("The back office is for operators.")
        wanted = request.GET.get("next") or reverse("admin:index")
        return redirect(f"{reverse('account_login')}?{urlencode({'next': wanted})}")

    def logout(self, request: HttpRequest, extra_context: Any = None) -> Any:
        return redirect("account_logout")
