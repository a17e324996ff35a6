from django.db import DatabaseError, InterfaceError
from django.http import HttpRequest, JsonResponse
from django.utils import timezone
from django.views.decorators.cache import never_cache

from games.audit.models import Day


@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    try:
        last = Day.objects.order_by("date").last()
    except (DatabaseError, InterfaceError):
        return JsonResponse({"database": "unavailable"}, status=503)
    return JsonResponse(
        {
            "database": "ok",
            "last_audited_day": last.date if last else None,
            "last_audit_age_seconds": (
                int((timezone.now() - last.ends_at).total_seconds()) if last else None
            ),
        }
    )
