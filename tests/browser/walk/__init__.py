"""Walks through every player's page and each state of the games, in any language."""

from tests.browser.walk import account, games, pages  # noqa: F401
from tests.browser.walk.walks import WALKS

__all__ = ["WALKS"]
