"""The health check at /healthz: the database, the dealing key, the clock and the audit."""

from django.conf import settings
from django.db import DatabaseError, InterfaceError
from django.http import HttpRequest, JsonResponse
from django.utils import timezone
from django.views.decorators.cache import never_cache

from games import seeds
from games.audit import days, wrong_clock
from games.audit.models import Day
from games.models import DealingKey


@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    try:
        last, overdue = Day.objects.order_by("date").last(), days.overdue()
        ahead_until = wrong_clock.records_ahead_until()
        ours = seeds.fingerprint(settings.CASINO_DEALING_KEY)
        is_barred = DealingKey.objects.exclude(fingerprint=ours, is_exposed=False).exists()
    except (DatabaseError, InterfaceError):
        return JsonResponse({"database": "unavailable"}, status=503)
    return JsonResponse(
        {
            "database": "ok",
            "can_deal": not is_barred,
            "clock": "wrong" if ahead_until else "ok",
            "records_ahead_until": ahead_until,
            "last_audited_day": last.date if last else None,
            "audit_overdue": overdue is not None,
            "last_audit_age_seconds": (
                max(0, int((timezone.now() - last.ends_at).total_seconds())) if last else None
            ),
        }
    )
