from accounts import outbox
from games.audit import mail
from games.audit import services as audit_services


def send_due():
    """A test's transaction never commits, so no thread sends the reports. This does."""
    mail.post_due()
    outbox.send_due()


def work():
    """What the tasks do until nothing is left, without the queue between them."""
    while True:
        audit_services.begin_due()
        while audit_services.do_an_hour(audit_services.hours_to_do()):
            pass
        send_due()
        if not audit_services.conclude_a_report(audit_services.reports_to_conclude()):
            return


def subjects(smtp):
    return [message["Subject"].removeprefix("[Casino] Audit of ") for message in smtp.mails]


def codes(report):
    return {finding.code for finding in report.findings.all()}


def contrast(finding):
    return finding.values["expected"], finding.values["found"]
