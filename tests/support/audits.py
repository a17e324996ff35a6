from accounts import outbox
from games.audit import jobs, mail


def send_due():
    """A test's transaction never commits, so no thread sends the reports. This does."""
    mail.post_due()
    outbox.send_due()


def work():
    """What the tasks do until nothing is left, without the queue between them."""
    while True:
        jobs.begin_due()
        while jobs.do_an_hour(jobs.hours_to_do()):
            pass
        send_due()
        if not jobs.conclude_a_report(jobs.reports_to_conclude()):
            return


def subjects(smtp):
    return [message["Subject"].removeprefix("[Casino] Audit of ") for message in smtp.mails]


def codes(report):
    return {finding.code for finding in report.findings.all()}


def contrast(finding):
    return finding.values["expected"], finding.values["found"]
