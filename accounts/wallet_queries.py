"""The ledger's SQL statements, written by hand because every bet runs them.

The ORM builds its SQL anew each time. docs/performance.md says what that would cost a bet.
"""

from django.db import DEFAULT_DB_ALIAS, connection

from accounts.models import Wallet
from casino.common import sql

_READ_WALLET = f"""
    SELECT books.closed_until, {sql.columns_of(Wallet, "wallet")}
    FROM accounts_wallet wallet LEFT JOIN accounts_books books ON TRUE
    WHERE wallet.player_id = %s
"""
_SAVE_TOTALS = """
    UPDATE accounts_wallet
    SET balance_cents = %s, loss_day = %s, loss_cents = %s,
        sitting_began_at = %s, sitting_net_cents = %s, played_at = %s
    WHERE player_id = %s
"""


def read_and_lock(player_id: int) -> Wallet:
    """Read and lock a wallet, along with the time until which the books are closed.

    SQLite needs no row lock, as its transaction is the lock.
    """
    lock = "FOR UPDATE OF wallet" if connection.features.has_select_for_update else ""
    if not (row := sql.fetch_one(_READ_WALLET + lock, [player_id])):
        raise Wallet.DoesNotExist
    closed_until, *own = row
    wallet = Wallet.from_db(DEFAULT_DB_ALIAS, (), own)
    wallet.closed_until = closed_until
    return wallet


def save_totals(wallet: Wallet) -> None:
    """Save the balance, the day's loss and the sitting."""
    loss = wallet.loss_day, wallet.loss_cents
    sitting = wallet.sitting_began_at, wallet.sitting_net_cents, wallet.played_at
    sql.execute(_SAVE_TOTALS, [wallet.balance_cents, *loss, *sitting, wallet.pk])
