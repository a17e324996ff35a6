"""Reading the sign-ins in a database, whichever secret key they were signed with."""

import zlib
from typing import Any

from django.contrib import auth
from django.core import signing


class _Trusting(signing.Signer):
    def unsign(self, signed_value: str) -> str:
        return signed_value.partition(self.sep)[0]


def player_id(session: Any) -> str | None:
    """Give the id of whoever this row signs in. The row is the site's own, so it is trusted."""
    try:
        found: str | None = _Trusting().unsign_object(session.session_data).get(auth.SESSION_KEY)
    except (ValueError, zlib.error):
        return None
    return found


def is_signed_with_our_key(session: Any) -> bool:
    try:
        signing.loads(session.session_data, salt=session.get_session_store_class()().key_salt)
    except signing.BadSignature:
        return False
    return True
