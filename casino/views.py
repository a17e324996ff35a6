"""The error pages (problem documents under /api/), the API's schema and the health check."""

import logging
import os
import shutil
import sys
from functools import cache
from typing import Any
from urllib.parse import urlencode

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.db import DatabaseError, InterfaceError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.translation import gettext as _
from django.views import defaults
from django.views.decorators.cache import never_cache
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.utils import extend_schema
from drf_spectacular.views import SpectacularAPIView
from rest_framework.request import Request

from accounts import last_backup
from casino.api import NOT_ANSWERING, problem
from casino.runtime import heartbeat, site_keys
from core import database
from core.database import is_outage
from core.http import explain_a_wrong_origin
from games.audit import days
from games.audit.models import Day
from games.models import DealingKey

logger = logging.getLogger(__name__)
LEAST_FREE_PERCENT, LEAST_FREE_BYTES = 5, 200_000_000


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    if request.path.startswith("/api/"):
        return problem("not_found", "There is nothing at this address. See /api/docs/.")
    return defaults.page_not_found(request, exception)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if is_outage(exception):
        return server_error(request)
    if is_unknown_host := isinstance(exception, DisallowedHost):
        host = request.META.get("HTTP_HOST", "")[:200]
        logger.warning("A request for %r was refused. If that is this site, set CASINO_URL.", host)
    # It is drawn without the request, whose host or body may be the very thing at fault.
    page = render_to_string("400.html", {"is_unknown_host": is_unknown_host})
    return HttpResponse(page, status=400)


def server_error(request: HttpRequest) -> HttpResponse:
    if is_outage(sys.exception()):
        if request.path.startswith("/api/"):
            return problem("unavailable", NOT_ANSWERING)
        return HttpResponse(render_to_string("503.html"), status=503, headers={"Retry-After": "2"})
    if request.path.startswith("/api/"):
        return problem("server_error", _("Something went wrong here. Try the same again."))
    return defaults.server_error(request)


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    if request.path == reverse("guest") and request.user.is_authenticated:
        # "Play now" was pressed in a tab that was open before they signed in. Nothing is changed.
        return redirect(f"{request.path}?{urlencode({'next': request.POST.get('next', '/')})}")
    context = {"wrong_origin": explain_a_wrong_origin(request, reason)}
    return render(request, "403_csrf.html", context, status=403)


class SchemaView(SpectacularAPIView):
    @extend_schema(exclude=True)
    def get(self, request: Request, *args: Any, **kwargs: Any) -> HttpResponse:
        renderer: Any = request.accepted_renderer
        content_type = f"{renderer.media_type}; charset=utf-8"
        return HttpResponse(_schema_written_by(renderer.__class__), content_type)


@cache
def _schema_written_by(renderer: type[Any]) -> bytes:
    """Write the schema once in each format, as that takes as long as dozens of bets."""
    with translation.override(settings.LANGUAGE_CODE):
        schema = SchemaGenerator().get_schema(public=True)
        return bytes(renderer().render(schema, renderer_context={}))


@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    """Report on the database, dealing key, clock, audit, backup, worker and disk."""
    try:
        last, overdue = Day.objects.order_by("date").last(), days.overdue()
        ahead_until = days.records_ahead_until()
        backup_age = last_backup.read().age
        ours = site_keys.fingerprint(site_keys.DEALING)
        is_barred = DealingKey.objects.exclude(fingerprint=ours, is_exposed=False).exists()
        is_read_only = database.is_read_only()
    except (DatabaseError, InterfaceError):
        return JsonResponse({"database": "unavailable"}, status=503)
    return JsonResponse(
        {
            "database": "read_only" if is_read_only else "ok",
            "can_deal": not (is_barred or is_read_only),
            "clock": "wrong" if ahead_until else "ok",
            "records_ahead_until": ahead_until,
            "last_audited_day": last.date if last else None,
            "audit_overdue": overdue is not None,
            "last_audit_age_seconds": (
                max(0, int((timezone.now() - last.ends_at).total_seconds())) if last else None
            ),
            "last_backup_age_seconds": (
                None if backup_age is None else int(backup_age.total_seconds())
            ),
            "worker": "stopped" if heartbeat.has_stopped() else "ok",
            "worker_idle_seconds": heartbeat.seconds_since(),
            **_disk(),
        },
        status=503 if is_read_only else 200,
    )


def _disk() -> dict[str, object]:
    """Describe the disk of the data folder. PostgreSQL's own disk cannot be seen from here."""
    disk = shutil.disk_usage(settings.CASINO_DATA_DIR)
    percent = 100 * disk.free // disk.total
    is_nearly_full = percent < LEAST_FREE_PERCENT or disk.free < LEAST_FREE_BYTES
    state = "nearly_full" if is_nearly_full else "ok"
    can_write = os.access(settings.CASINO_DATA_DIR, os.W_OK)
    return {"disk": state if can_write else "read_only", "disk_free_percent": percent}
