"""The check at a start that an operator's own translations can be read."""

import gettext
import struct
from pathlib import Path

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured


def check() -> None:
    for path in sorted(settings.CASINO_DATA_DIR.glob("locale/*/LC_MESSAGES/*.mo")):
        if fault := _fault_in(path):
            raise ImproperlyConfigured(f"{path} cannot be used: {fault}")


def _fault_in(path: Path) -> str | None:
    try:
        with path.open("rb") as file:
            gettext.GNUTranslations(file)
    except UnicodeError:
        return "its header must say `Content-Type: text/plain; charset=UTF-8`."
    except (OSError, ValueError, LookupError, struct.error):
        return "it is not a compiled catalogue, or cannot be read."
    return None
