"""Encrypting secrets in the database with the site's secret key, which is kept outside it."""

import base64

from cryptography.fernet import Fernet
from django.utils.crypto import salted_hmac


def cipher(purpose: str) -> Fernet:
    key = salted_hmac(f"accounts.{purpose}", "", algorithm="sha256").digest()
    return Fernet(base64.urlsafe_b64encode(key))
