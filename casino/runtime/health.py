"""The health check at /healthz: the database, key, clock, audit, backup, worker and disk."""

import shutil

from django.conf import settings
from django.db import DatabaseError, InterfaceError
from django.http import HttpRequest, JsonResponse
from django.utils import timezone
from django.views.decorators.cache import never_cache

from accounts import last_backup
from casino.runtime import heartbeat
from games import seeds
from games.audit import days, wrong_clock
from games.audit.models import Day
from games.models import DealingKey

LEAST_FREE_PERCENT, LEAST_FREE_BYTES = 5, 200_000_000


def _disk() -> dict[str, object]:
    """Describe the disk of the data folder. PostgreSQL's own disk cannot be seen from here."""
    disk = shutil.disk_usage(settings.CASINO_DATA_DIR)
    percent = 100 * disk.free // disk.total
    is_nearly_full = percent < LEAST_FREE_PERCENT or disk.free < LEAST_FREE_BYTES
    return {"disk": "nearly_full" if is_nearly_full else "ok", "disk_free_percent": percent}


@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    try:
        last, overdue = Day.objects.order_by("date").last(), days.overdue()
        ahead_until = wrong_clock.records_ahead_until()
        backup_age = last_backup.read().age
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
            "last_backup_age_seconds": (
                None if backup_age is None else int(backup_age.total_seconds())
            ),
            "worker": "stopped" if heartbeat.has_stopped() else "ok",
            "worker_idle_seconds": heartbeat.seconds_since(),
            **_disk(),
        }
    )
