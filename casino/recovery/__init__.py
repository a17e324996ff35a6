"""Backup, restore and change of key."""


class CannotRecover(Exception):
    """A backup, restore or other recovery step was refused, and nothing has been changed.

    The message tells the operator what to do.
    """
