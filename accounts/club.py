"""Who may see the club's life, and who is named in it.

That is the lobby's news, the club page, and the tables and tournaments that are listed.
"""

from django.contrib.auth.models import AnonymousUser

from accounts.models import Audience, Branding, User


def is_open_to(viewer: User | AnonymousUser, site: Branding) -> bool:
    """Say whether someone may see it: on a private site only members, and never in a time-out."""
    if not isinstance(viewer, User):
        return not site.is_private
    return not (viewer.wallet.is_timed_out or (viewer.is_guest and site.is_private))


def name_of(player: User, site: Branding) -> str:
    """Give the name that others may read there, or an empty string."""
    if site.is_private:
        has_agreed = player.named_to != Audience.NOBODY and not player.is_guest
    else:
        has_agreed = player.named_to == Audience.ANYONE
    return player.display_name if has_agreed and not player.wallet.is_suspended else ""
