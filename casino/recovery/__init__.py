"""Backups, restores, upgrades, changes of key and the way back from a wrong clock."""


class CannotRecover(Exception):
    """A backup, restore or other recovery step was refused, and nothing has been changed.

    The message tells the operator what to do.
    """
