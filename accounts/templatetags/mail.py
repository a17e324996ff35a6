from typing import Any

from django import template
from django.conf import settings

from accounts import outbox
from accounts.adapters import LAST_MAIL
from accounts.models import OutgoingMail

register = template.Library()


@register.simple_tag(takes_context=True)
def mail_trouble(context: Any) -> str:
    """Why this visitor should not expect a mail soon, as a code for parts/mail_trouble.html.

    A delay is told of the whole site, so that it does not show which addresses have accounts.
    """
    if settings.EMAIL_BACKEND.endswith(".FolderBackend"):
        return "no_mail_server"
    last = OutgoingMail.objects.filter(pk=context.request.session.get(LAST_MAIL, 0))
    if last.exclude(given_up_at=None).exists():
        return "given_up"
    return "delayed" if outbox.delayed().exists() else ""
