"""What the API views for a signed-in player have in common."""

from typing import Any, cast

from django.utils import timezone
from rest_framework.request import Request
from rest_framework.views import APIView

from accounts import time_zones
from accounts.models import User


class PlayerView(APIView):
    @property
    def player(self) -> User:
        return cast("User", self.request.user)

    def check_empty_body(self) -> None:
        """Refuse broken JSON in a request that takes no body. Any other body is ignored."""
        if self.request.content_type.startswith("application/json"):
            self.request.data  # noqa: B018

    def dispatch(self, request: Any, *args: Any, **kwargs: Any) -> Any:
        try:
            response = super().dispatch(request, *args, **kwargs)
        finally:
            timezone.deactivate()
        response.setdefault("Cache-Control", "no-store")
        return response

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        timezone.activate(time_zones.of(request))
