"""Run an audit as rows of work, which Celery, the command and the back office all handle alike."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, datetime
from typing import Any

from django.db import IntegrityError, transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from accounts import ledger
from core import leases
from games import face_down
from games.audit import days, empty_days, seal, selectors, signals
from games.audit.hours import hours_of
from games.audit.models import (
    TIME_ALLOWED,
    WRITTEN_UP,
    Day,
    Finding,
    GamesToDate,
    Hour,
    PlayerLuck,
    Purpose,
    Report,
)

_MAILED_IF_FAILED = (Purpose.RECHECK, Purpose.EVERYTHING)


class CannotAudit(ValueError):
    pass


def begin_due() -> None:
    """Begin the nightly audit of the oldest day that is waiting for one."""
    if (day := days.next_to_seal()) <= days.last_due():
        _begin_sealing(day)


def begin_today(mail_after: datetime | None = None) -> Report:
    return _begin(timezone.localdate(), Purpose.PROVISIONAL, mail_after=mail_after)


def begin_everything() -> Report:
    return _begin(timezone.localdate(), Purpose.EVERYTHING)


def begin_recheck(day: date, expected_seal: str = "") -> Report:
    return _begin(day, Purpose.RECHECK, expected_seal)


def under_way(day: date, purpose: Purpose, expected_seal: str = "") -> Report | None:
    alike = Report.objects.filter(date=day, purpose=purpose, expected_seal=expected_seal)
    return alike.filter(finished_at=None).first()


def audit(day: date, expected_seal: str = "") -> Iterator[Report]:
    """Audit each earlier day that is not yet sealed, then `day`, and give each finished report."""
    today = timezone.localdate()
    if day > today and not Day.objects.filter(date=day).exists():
        raise CannotAudit(f"{day} has not begun: today is {today}.")

    while (earlier := days.next_to_seal()) < day and days.can_be_sealed(earlier):
        yield finish(_begin_sealing(earlier))

    # A site that opened today may begin its chain with yesterday, but with no earlier day.
    may_be_first = day == today - days.ONE_DAY and not Report.objects.sealings().exists()
    is_next = may_be_first or day == days.next_to_seal()
    is_sealed = Day.objects.filter(date=day).exists()
    if not is_sealed and is_next and days.can_be_sealed(day):
        sealing = finish(_begin_sealing(day))
        yield finish(begin_recheck(day, expected_seal)) if expected_seal else sealing
    elif is_sealed:
        yield finish(begin_recheck(day, expected_seal))
    elif expected_seal:
        raise CannotAudit(f"{day} has no seal to compare with the one given.")
    else:
        yield finish(_begin(day, Purpose.PROVISIONAL))


def finish(report: Report) -> Report:
    """Work on `report` here and now, beside any workers."""
    while report.finished_at is None:
        if not do_an_hour(hours_to_do().filter(report=report)):
            if not conclude_a_report(reports_to_conclude().filter(pk=report.pk)):
                time.sleep(0.1)
            report.refresh_from_db()
    return report


def _begin_sealing(day: date) -> Report:
    """Give the day's one sealing report, and begin it if nobody has yet."""
    sealing = Report.objects.sealings().filter(date=day)
    try:
        return sealing.first() or _begin(day, Purpose.SEALING, mail_after=days.audit_time(day))
    except IntegrityError:
        return sealing.get()


@transaction.atomic
def _begin(
    day: date, purpose: Purpose, expected_seal: str = "", mail_after: datetime | None = None
) -> Report:
    starts_at, ends_at = days.bounds(day)
    if purpose == Purpose.SEALING:
        ledger.close_books(ends_at)
    elif purpose != Purpose.RECHECK:
        ends_at = min(ends_at, max(starts_at, face_down.before_any_round(timezone.now())))
    report = Report.objects.create(
        date=day,
        purpose=purpose,
        starts_at=starts_at,
        ends_at=ends_at,
        expected_seal=expected_seal,
        seal_version=seal.version_for(day),
        mail_after=mail_after,
        alarm_after=timezone.now() + TIME_ALLOWED if purpose == Purpose.SEALING else None,
    )
    Hour.objects.bulk_create(hours_of(report))
    return report


def hours_to_do() -> QuerySet[Hour]:
    return Hour.objects.filter(result__isnull=True)


def reports_to_conclude() -> QuerySet[Report]:
    unfinished_hours = hours_to_do().filter(report=OuterRef("pk"))
    return Report.objects.filter(~Exists(unfinished_hours), finished_at=None)


def has_unclaimed_work() -> bool:
    return (
        leases.unclaimed(hours_to_do()).exists() or leases.unclaimed(reports_to_conclude()).exists()
    )


def note_trouble(error: Exception) -> None:
    """Note on every unfinished report that the process which was auditing has died."""
    Report.objects.filter(finished_at=None).update(trouble=repr(error))


def do_an_hour(to_do: QuerySet[Hour]) -> bool:
    """Claim an hour and audit it. Say whether there was one to claim."""
    hour = leases.claim(to_do)
    if hour is None:
        return False
    still_to_do = hours_to_do().filter(pk=hour.pk)
    with _working_on(hour.report_id, still_to_do):
        # Imported here, so that NumPy and SciPy load only where an audit is run.
        from games.audit.examine import examine_hour

        findings = examine_hour(hour, keep_lease=lambda: leases.extend(still_to_do))
        # A slow worker may have been overtaken: only the first to finish records anything.
        with transaction.atomic():
            if still_to_do.update(result=hour.result):
                _record(hour.report_id, findings)
    return True


def conclude_a_report(to_do: QuerySet[Report]) -> bool:
    """Claim a report whose hours are done, and finish it. Say whether there was one to claim.

    The slow parts are done outside its transactions.
    """
    report = leases.claim(to_do)
    if report is None:
        return False
    unfinished = Report.objects.filter(pk=report.pk, finished_at=None)
    with _working_on(report.pk, unfinished):
        from games.audit.reports.write_up import write_up

        if not report.figures:
            _examine_day(report, unfinished)
        report.refresh_from_db()
        write_up(report)
        with transaction.atomic():
            is_first = unfinished.update(**{name: getattr(report, name) for name in WRITTEN_UP})
            if is_first and report.failures and report.purpose in _MAILED_IF_FAILED:
                Report.objects.filter(pk=report.pk).update(mail_after=report.finished_at)
            if is_first and report.purpose == Purpose.SEALING:
                Day.objects.create(
                    date=report.date,
                    starts_at=report.starts_at,
                    ends_at=report.ends_at,
                    seal_version=report.seal_version,
                    seal=report.seal,
                )
                empty_days.take_over_the_mail(report)
                signals.day_sealed.send(None, report=report)
    return True


def _examine_day(report: Report, unfinished: QuerySet[Report]) -> None:
    from games.audit.examine import examine_day

    findings, players = examine_day(report, keep_lease=lambda: leases.extend(unfinished))
    is_sealing = report.purpose == Purpose.SEALING
    luck = selectors.luck_of_all_time(report.date, players) if is_sealing else {}
    games = selectors.games_of_all_time(report).stored()["games"] if is_sealing else {}
    with transaction.atomic():
        if unfinished.filter(figures={}).update(figures=report.figures, seal=report.seal):
            _record(report.pk, findings)
            PlayerLuck.objects.bulk_create(
                PlayerLuck(player_id=player_id, date=report.date, logs=logs.stored())
                for player_id, logs in luck.items()
            )
            if is_sealing:
                GamesToDate.objects.create(date=report.date, games=games)
            _forget_the_hours_sums(report)


def _forget_the_hours_sums(report: Report) -> None:
    """Keep only each hour's digests, which every later night reads."""
    digests: Any
    for pk, digests in list(report.hours.values_list("pk", "result__digests")):
        Hour.objects.filter(pk=pk).update(result=Hour.result_without_sums(digests))


@contextmanager
def _working_on(report_id: int, claimed: QuerySet[Any]) -> Iterator[None]:
    """Note on the report any error in the claimed work, and release the lease if interrupted.

    After an error the lease is left to run out, which spaces the retries.
    """
    try:
        yield
    except KeyboardInterrupt:
        claimed.update(leased_until=timezone.now())
        raise
    except Exception as error:
        Report.objects.filter(pk=report_id, finished_at=None).update(trouble=repr(error))
        raise


def _record(report_id: int, findings: list[Finding]) -> None:
    for finding in findings:
        finding.report_id = report_id
    Finding.objects.bulk_create(findings, batch_size=500)
