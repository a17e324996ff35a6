from django.db import DatabaseError, InterfaceError
from django.http import HttpRequest, JsonResponse
from django.utils import timezone
from django.views.decorators.cache import never_cache

from games.audit import days
from games.audit.models import Day


@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    try:
        last, overdue = Day.objects.order_by("date").last(), days.overdue()
    except (DatabaseError, InterfaceError):
        return JsonResponse({"database": "unavailable"}, status=503)
    return JsonResponse(
        {
            "database": "ok",
            "last_audited_day": last.date if last else None,
            "audit_overdue": overdue is not None,
            "last_audit_age_seconds": (
                int((timezone.now() - last.ends_at).total_seconds()) if last else None
            ),
        }
    )
