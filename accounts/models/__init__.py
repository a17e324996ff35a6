from accounts.models.events import Action, Event
from accounts.models.invitations import Admission, MemberInvitation
from accounts.models.mail import OutgoingMail
from accounts.models.money import (
    CLOCKS_MAY_DIFFER,
    RARE_KINDS,
    Books,
    Sitting,
    Transfer,
    TransferKind,
    Wallet,
)
from accounts.models.site import Branding, Installation, StartingMoney
from accounts.models.users import Audience, Exclusion, Invitation, Token, User, UserManager

__all__ = [
    "CLOCKS_MAY_DIFFER",
    "RARE_KINDS",
    "Action",
    "Admission",
    "Audience",
    "Books",
    "Branding",
    "Event",
    "Exclusion",
    "Installation",
    "Invitation",
    "MemberInvitation",
    "OutgoingMail",
    "Sitting",
    "StartingMoney",
    "Token",
    "Transfer",
    "TransferKind",
    "User",
    "UserManager",
    "Wallet",
]
