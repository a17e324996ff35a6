"""A report as a mail: text or HTML with its chart inline, and the CSV attached."""

from email.mime.image import MIMEImage
from email.mime.multipart import MIMEMultipart
from typing import Any

from django.conf import settings
from django.core.mail import EmailMultiAlternatives

from games.audit import mentions
from games.audit.models import Report


class ReportMail(EmailMultiAlternatives):
    def __init__(self, report: Report) -> None:
        super().__init__(report.subject, mentions.report_as_text(report))
        self._chart = bytes(report.chart)
        self.attach_alternative(mentions.report_as_html(report, settings.CASINO_URL), "text/html")
        self.attach(f"audit-{report.date}.csv", report.csv, "text/csv")

    def message(self, **options: Any) -> Any:
        """Build the message, with the chart inline.

        Django has no way to put an image beside the HTML, so that part is wrapped here.
        """
        message: Any = super().message(**options)
        if self._chart:
            alternatives = message.get_payload(0).get_payload()
            image = MIMEImage(self._chart, "png")
            image["Content-ID"] = "<chart@casino>"
            image.add_header("Content-Disposition", "inline", filename="chart.png")
            alternatives[1] = MIMEMultipart(
                "related", None, [alternatives[1], image], type="text/html"
            )
        return message
