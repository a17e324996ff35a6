"""The OpenAPI schema and its page, with the errors and authentication that views omit."""

from typing import Any

from drf_spectacular.authentication import SessionScheme
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from drf_spectacular.views import SpectacularAPIView, SpectacularSwaggerSplitView

from casino.api.problems import CONTENT_TYPE, STATUS

_PROBLEM = {
    "type": "object",
    "description": "An RFC 9457 problem document. No 4xx moves money.",
    "required": ["type", "title", "status", "code", "detail"],
    "properties": {
        "type": {"type": "string"},
        "title": {"type": "string"},
        "status": {"type": "integer"},
        "code": {"type": "string", "enum": list(STATUS)},
        "detail": {"type": "string"},
        "errors": {
            "type": "object",
            "description": "With `invalid`: what is wrong with each field.",
            "additionalProperties": {"type": "array", "items": {"type": "string"}},
        },
        "wrong_origin": {
            "type": "boolean",
            "description": "With `csrf`: whether it was the Origin that was refused.",
        },
        "hand_id": {"type": "string", "format": "uuid", "description": "With `hand_open`."},
        "lifts_at": {
            "type": "string",
            "format": "date-time",
            "nullable": True,
            "description": "With `timed_out` and `limit_reached`. Null if the bet is too large.",
        },
        "commitment": {"type": "string", "description": "With `stale_commitment`."},
    },
}
_STATUSES = {"get": (400, 401, 404, 429, 503), "post": (400, 401, 403, 404, 409, 413, 429, 503)}


class Session(SessionScheme):
    target_class = "casino.api.authentication.SessionAuthentication"


class Bearer(OpenApiAuthenticationExtension):
    target_class = "casino.api.authentication.TokenAuthentication"
    name = "tokenAuth"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer", "description": "Made at /account/tokens/."}


def add_problems(result: dict[str, Any], **_: Any) -> dict[str, Any]:
    result["components"]["schemas"]["Problem"] = _PROBLEM
    for path in result["paths"].values():
        for method, operation in path.items():
            for status in _STATUSES[method]:
                codes = [f"`{code}`" for code in STATUS if STATUS[code] == status]
                operation["responses"][str(status)] = {
                    "description": ", ".join(codes),
                    "content": {CONTENT_TYPE: {"schema": {"$ref": "#/components/schemas/Problem"}}},
                }
    return result


schema_view = SpectacularAPIView.as_view()
docs_view = SpectacularSwaggerSplitView.as_view(template_name="api_docs.html")
