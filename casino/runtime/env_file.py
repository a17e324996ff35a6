"""Reading `.env` files into the environment."""

import io
import os
import re
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured
from dotenv.parser import parse_stream

# python-dotenv would read the \n of "C:\new" as a line break, so it is never shown a backslash.
_HIDDEN_BACKSLASH = "\ue000"
# python-dotenv also cannot read "Casino" <casino@example.org> or 'it's', so these are taken
# literally.
_QUOTES_INSIDE = re.compile(r"""(?P<name>\w+)=(?P<whole>(["'])(?:(?P<inner>.+)\3|.*\3.+))""")


def load(*paths: Path) -> set[str]:
    """Load `.env` files into the environment, and give the names that they hold.

    The environment wins over a file, and an earlier file over a later one.
    """
    names: set[str] = set()
    for path in paths:
        for name, value in _parse(_text_of(path), path).items():
            os.environ.setdefault(name, value)
            names.add(name)
    return names


def reread_raw_values() -> None:
    """Read the site's settings in the environment as if they were lines of a `.env` file.

    Docker Compose either rewrites each `$` of a file, or hands its lines over untouched, quotes and
    comments included. `compose.yaml` asks for the second.
    """
    for name, value in list(os.environ.items()):
        if re.fullmatch(r"(?i)CASINO_\w+|(DATABASE|EMAIL|REDIS)_URL", name):
            del os.environ[name]
            os.environ.update(_parse(f"{name}={value}", f"{name} in .env"))


def _text_of(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise ImproperlyConfigured(f"{path} cannot be read: {error.strerror}.") from None
    except UnicodeError:
        raise ImproperlyConfigured(f"{path} cannot be read. Save it as UTF-8.") from None


def _parse(text: str, origin: object) -> dict[str, str]:
    """Read the names and values in the text of a `.env` file.

    A line that cannot be read stops the start: skipped, it could leave a site unprotected.
    """
    values = {}
    hidden = io.StringIO(text.replace("\\", _HIDDEN_BACKSLASH))
    for name, value, (source, first_line), is_broken in parse_stream(hidden):
        if is_broken and (quotes_inside := _QUOTES_INSIDE.fullmatch(source.strip())):
            name, value = quotes_inside["name"], quotes_inside["inner"] or quotes_inside["whole"]
        elif name is None and not is_broken:
            continue  # a comment
        if not name or not name.isidentifier() or value is None or re.search("[\n\0]", value):
            line = first_line + source.removesuffix(source.lstrip()).count("\n")
            raise ImproperlyConfigured(
                f"{origin}, line {line}: expected NAME=value, with any quotes closed on that line."
            )
        values[name.upper()] = value.replace(_HIDDEN_BACKSLASH, "\\")
    return values
