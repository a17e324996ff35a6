"""Metrics for Prometheus at /metrics. Nothing imports this unless CASINO_METRICS_TOKEN is set.

Each web process counts its requests in files of its own, which a scrape adds up. The rest is read
from the database at each scrape.
"""

import json
import time
from collections.abc import Iterator
from http import HTTPMethod

from django.conf import settings
from django.db import DatabaseError, InterfaceError
from django.db.models import Sum
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache
from prometheus_client import CollectorRegistry, Counter, Histogram, generate_latest
from prometheus_client.core import GaugeMetricFamily, Metric
from prometheus_client.exposition import CONTENT_TYPE_PLAIN_0_0_4
from prometheus_client.multiprocess import MultiProcessCollector
from prometheus_client.registry import Collector

from accounts import outbox
from casino import api
from casino.middleware import View
from casino.runtime import heartbeat
from games.audit import services as audit_services
from games.audit.models import Report
from games.coach.grading import TO_GRADE
from games.engine import GAMES
from games.payouts.models import Total
from games.payouts.services import TO_TOTAL

REQUESTS = Counter("casino_requests", "Requests answered.", ["route", "method", "status"])
SECONDS = Histogram("casino_request_seconds", "Time to answer a request.", ["route"])
REFUSALS = Counter("casino_refusals", "API requests refused, by the error's code.", ["code"])


def middleware(get_response: View) -> View:
    def counted(request: HttpRequest) -> HttpResponse:
        if request.path == "/metrics":  # here, so that a machine answers at any of its addresses
            return scrape(request)
        started = time.perf_counter()
        response = get_response(request)
        # Labels come from fixed lists, so that no visitor can make them grow.
        route = f"/{request.resolver_match.route}" if request.resolver_match else "other"
        method = request.method if request.method in HTTPMethod.__members__ else "other"
        SECONDS.labels(route).observe(time.perf_counter() - started)
        REQUESTS.labels(route, method, response.status_code).inc()
        if response.get("Content-Type") == api.CONTENT_TYPE:
            REFUSALS.labels(json.loads(response.content)["code"]).inc()
        return response

    return counted


class SiteCollector(Collector):
    def collect(self) -> Iterator[Metric]:
        try:
            stored = [_hands(), *_waiting_work(), *_last_audit()]
        except (DatabaseError, InterfaceError):
            stored = []
        yield from stored
        yield GaugeMetricFamily("casino_database_up", "1 if it answers.", bool(stored))
        yield GaugeMetricFamily("casino_worker_up", "1 if it works.", not heartbeat.has_stopped())


def _hands() -> Metric:
    hands = GaugeMetricFamily("casino_hands", "Hands settled and graded.", labels=["game"])
    by_game = dict(Total.objects.values_list("pay_table__game").annotate(Sum("hands")))
    for game in GAMES:
        hands.add_metric([game], by_game.get(game, 0))
    return hands


def _waiting_work() -> Iterator[Metric]:
    backlog = GaugeMetricFamily("casino_backlog", "Work waiting for a worker.", labels=["work"])
    backlog.add_metric(["hands_to_grade"], TO_GRADE.waiting().count())
    backlog.add_metric(["hands_to_total"], TO_TOTAL.waiting().count())
    backlog.add_metric(["hours_to_audit"], audit_services.hours_to_do().count())
    yield backlog
    mail = GaugeMetricFamily("casino_unsent_mail", "Mail waiting to be sent.", labels=["to"])
    mail.add_metric(["players"], outbox.waiting().count())
    reports = Report.objects.exclude(finished_at=None).exclude(mail_after=None)
    mail.add_metric(["operators"], reports.filter(mailed_at=None).count())
    yield mail


def _last_audit() -> Iterator[Metric]:
    nightly = Report.objects.sealings().finished()
    if last := nightly.order_by("date").values_list("ends_at", "failures").last():
        ends_at, failures = last
        age = max(0, (timezone.now() - ends_at).total_seconds())
        yield GaugeMetricFamily("casino_last_audit_age_seconds", "Since its day ended.", age)
        yield GaugeMetricFamily("casino_last_audit_findings", "0 if it was clean.", failures)


@never_cache
def scrape(request: HttpRequest) -> HttpResponse:
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    is_right = constant_time_compare(token.strip(), settings.CASINO_METRICS_TOKEN or "")
    if scheme.lower() != "bearer" or not is_right:
        return api.problem("not_signed_in", "Send CASINO_METRICS_TOKEN as a Bearer token.")
    registry = CollectorRegistry()
    MultiProcessCollector(registry)
    registry.register(SiteCollector())
    return HttpResponse(generate_latest(registry), content_type=CONTENT_TYPE_PLAIN_0_0_4)
