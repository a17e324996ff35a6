"""The operators' list of months, and each month's report, which is laid out for paper."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from core.months import Month
from games.monthly import periods
from games.monthly.models import Mailing
from games.monthly.report import MonthlyReport
from games.payouts.charts import house_win_chart


def list_page(request: HttpRequest) -> HttpResponse:
    mailings = {each.month: each for each in Mailing.objects.prefetch_related("deliveries")}
    rows = [(month, periods.if_any(month), mailings.get(month)) for month in periods.every_month()]
    return render(request, "monthly/backoffice/months.html", {"rows": rows})


def month_page(request: HttpRequest, month: str) -> HttpResponse:
    try:
        period = periods.of(Month.read(month))
    except ValueError as error:
        return _no_report(request, f"The end of this address {error}.", status=404)
    except periods.NoSuchMonth as reason:
        return _no_report(request, str(reason), status=404)
    except periods.NoReport as reason:
        return _no_report(request, str(reason), status=200)
    report = MonthlyReport(period)
    chart = house_win_chart(report.money.daily()) if report.games else None
    return render(request, "monthly/backoffice/month.html", {"report": report, "chart": chart})


def _no_report(request: HttpRequest, reason: str, status: int) -> HttpResponse:
    return render(request, "monthly/backoffice/no_report.html", {"reason": reason}, status=status)
