"""What a backup holds, and what is done to it as it is loaded, on either kind of database."""

from django.db import connection

# These tables are left out of a backup, because whoever had their rows could sign in.
LEFT_OUT = (
    *("usersessions_usersession", "django_session"),
    *("accounts_token", "accounts_invitation", "accounts_outgoingmail"),
)
COUNT_OPEN_HANDS = "SELECT count(*) FROM games_hand WHERE state = 'open'"
# Run as the copy is loaded, so that nothing can be dealt until the restore is finished.
MARK_EXPOSED = "UPDATE games_dealingkey SET is_exposed = true; UPDATE games_seat SET salt = ''"


def site_tables() -> list[str]:
    return ["django_migrations", *connection.introspection.django_table_names()]
