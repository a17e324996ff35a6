from typing import Any, cast

from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.models import User


class PlayerView(APIView):
    @property
    def player(self) -> User:
        return cast("User", self.request.user)

    def check_empty_body(self) -> None:
        """A request that takes no body may have any, except JSON that is broken."""
        if self.request.content_type.startswith("application/json"):
            self.request.data  # noqa: B018

    def finalize_response(
        self, request: Request, response: Response, *args: Any, **kwargs: Any
    ) -> Response:
        response["Cache-Control"] = "no-store"
        return super().finalize_response(request, response, *args, **kwargs)
