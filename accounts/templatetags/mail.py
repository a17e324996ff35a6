"""A template tag that says why a mail may not arrive."""

from typing import Any

from django import template

from accounts import outbox
from accounts.allauth_adapters import LAST_MAIL

register = template.Library()


@register.simple_tag(takes_context=True)
def mail_trouble(context: Any) -> str:
    """Say why this visitor should not expect mail soon, as a code for parts/mail_trouble.html.

    Everyone is told of a failing mail server, so that the notice does not show who has an account.
    """
    if outbox.has_no_mail_server():
        return "no_mail_server"
    own = outbox.failed().filter(pk=context.request.session.get(LAST_MAIL, 0)).first()
    if own and own.given_up_at:
        return "refused" if own.is_address_at_fault else "given_up"
    return "delayed" if own or outbox.delayed().exists() else ""
