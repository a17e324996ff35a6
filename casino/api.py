"""Every API error as an RFC 9457 problem document, and the OpenAPI schema that lists them."""

import logging
import math
from http import HTTPStatus
from typing import Any

from django.core.exceptions import TooManyFieldsSent
from django.http import Http404, JsonResponse
from django.utils.functional import Promise
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from drf_spectacular.authentication import SessionScheme
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework import exceptions

from accounts.authentication import BadCSRF, WrongOrigin
from accounts.refusals import Refusal, TooOften
from core.database import is_outage
from games.engine import IllegalWager
from games.refusals import WrongDealingKey
from games.translation import translated

logger = logging.getLogger(__name__)

CONTENT_TYPE = "application/problem+json"
NOT_ANSWERING = gettext_lazy("The casino is not answering just now.")
STATUS = {
    "invalid": 400,
    "not_signed_in": 401,
    "csrf": 403,
    "limit_reached": 403,
    "timed_out": 403,
    "suspended": 403,
    "name_locked": 403,
    "game_closed": 403,
    "side_bet_closed": 403,
    "coach_off": 403,
    "sent_away": 403,
    "not_the_host": 403,
    "not_found": 404,
    "method_not_allowed": 405,
    "insufficient_funds": 409,
    "hand_open": 409,
    "stale_commitment": 409,
    "stale_pay_table": 409,
    "hand_settled": 409,
    "refill_not_due": 409,
    "cannot_enter": 409,
    "table_full": 409,
    "not_seated": 409,
    "antes_open": 409,
    "too_many_machines": 409,
    "too_large": 413,
    "throttled": 429,
    "server_error": 500,
    "unavailable": 503,
}
_PROBLEM_SCHEMA = {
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
_STATUSES_BY_METHOD = {
    "get": (400, 401, 404, 429, 503),
    "post": (400, 401, 403, 404, 409, 413, 429, 503),
}


def problem(code: str, detail: str | Promise, **facts: object) -> JsonResponse:
    status = HTTPStatus(STATUS[code])
    body = {"type": "about:blank", "title": status.phrase, "status": status.value}
    body |= {"code": code, "detail": str(detail)}
    response = JsonResponse(body | facts, status=status, content_type=CONTENT_TYPE)
    if status is HTTPStatus.SERVICE_UNAVAILABLE:
        response["Retry-After"] = "2"
    if status is HTTPStatus.UNAUTHORIZED:
        response["WWW-Authenticate"] = "Bearer"
    return response


def exception_handler(error: Exception, context: Any) -> JsonResponse | None:
    """Answer an API view's exception. Give None for a bug, which Django then handles."""
    match error:
        case TooOften():
            return _throttled(str(error), error.seconds_to_wait)
        case Refusal():
            if isinstance(error, WrongDealingKey):
                logger.error("%s", error)
            return problem(error.code, str(error), **error.facts)
        case IllegalWager():
            return _invalid({error.field: [translated(error)]})
        case exceptions.ValidationError():
            return _invalid(error.detail)
        case exceptions.ParseError():
            return _invalid({"body": [error.detail]})
        case exceptions.UnsupportedMediaType():
            return _invalid({"body": ["Send JSON, with Content-Type: application/json."]})
        case exceptions.NotAuthenticated():
            return problem("not_signed_in", _("You are not signed in. Sign in and try again."))
        case exceptions.AuthenticationFailed():
            return problem("not_signed_in", str(error.detail))
        case TooManyFieldsSent():
            return _invalid({"query": ["It has too many parameters."]})
        case BadCSRF():
            return problem("csrf", str(error.detail), wrong_origin=isinstance(error, WrongOrigin))
        case Http404() | exceptions.NotFound():
            return problem("not_found", _("You have nothing at this address."))
        case exceptions.MethodNotAllowed():
            return problem("method_not_allowed", str(error.detail))
        case exceptions.Throttled():
            seconds = math.ceil(getattr(error, "wait", 1))
            detail = _("Too many requests. Wait %(seconds)d s.") % {"seconds": seconds}
            return _throttled(detail, seconds)
        case _ if is_outage(error):
            logger.error("A request could not be answered: %s", error)
            return problem("unavailable", NOT_ANSWERING)
    return None


def _throttled(detail: str, seconds_to_wait: int) -> JsonResponse:
    response = problem("throttled", detail)
    response["Retry-After"] = str(seconds_to_wait)
    return response


def _invalid(errors: Any) -> JsonResponse:
    fields = {field: _messages(nested) for field, nested in errors.items()}
    detail = " ".join(f"{field}: {' '.join(messages)}" for field, messages in fields.items())
    return problem("invalid", detail, errors=fields)


def _messages(nested: Any) -> list[str]:
    if isinstance(nested, str):
        return [nested]
    parts = nested.values() if isinstance(nested, dict) else nested
    return list(dict.fromkeys(message for part in parts for message in _messages(part)))


class SessionAuthScheme(SessionScheme):
    target_class = "accounts.authentication.SessionAuthentication"


class TokenAuthScheme(OpenApiAuthenticationExtension):
    target_class = "accounts.authentication.TokenAuthentication"
    name = "tokenAuth"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer", "description": "Made at /account/tokens/."}


def add_problems(result: dict[str, Any], **kwargs: Any) -> dict[str, Any]:
    """Add the error responses to every operation of the OpenAPI schema."""
    result["components"]["schemas"]["Problem"] = _PROBLEM_SCHEMA
    for path in result["paths"].values():
        for method, operation in path.items():
            for status in _STATUSES_BY_METHOD[method]:
                codes = [f"`{code}`" for code in STATUS if STATUS[code] == status]
                operation["responses"][str(status)] = {
                    "description": ", ".join(codes),
                    "content": {CONTENT_TYPE: {"schema": {"$ref": "#/components/schemas/Problem"}}},
                }
    return result
