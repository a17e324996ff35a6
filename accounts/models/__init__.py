from accounts.models.events import Action, Event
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
from accounts.models.users import Exclusion, Invitation, Token, User, UserManager

__all__ = [
    "CLOCKS_MAY_DIFFER",
    "RARE_KINDS",
    "Action",
    "Books",
    "Branding",
    "Event",
    "Exclusion",
    "Installation",
    "Invitation",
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
