import re

from accounts import outbox


def delivered(smtp):
    """A test's transaction never commits, so no thread sends its mail. This does."""
    outbox.send_due()
    return smtp.mails


def link_in(mail):
    return re.search(r"http\S+", mail.get_content())[0]
