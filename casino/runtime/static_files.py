"""Static files get a content hash in their names and are compressed, once, in the data folder."""

import hashlib
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.staticfiles import finders
from django.core.management import call_command
from whitenoise.storage import CompressedManifestStaticFilesStorage

_UNUSED = ["*.map", "admin", "redoc", "rest_framework"]
_THE_FILE_ITSELF = "inline"


class Storage(CompressedManifestStaticFilesStorage):
    # Each level of imports takes a pass, and the games' scripts already use Django's five.
    max_post_process_passes = 20
    # Only the project's own references are rewritten: others point at source maps left out.
    # On Windows, the paths that are matched have backslashes.
    patterns = (
        (
            r"js[/\]*.js",
            (
                (
                    r"""(?P<matched>(?P<verb>from|import) "(?P<url>\.[^"]+)";)""",
                    '%(verb)s "%(url)s";',
                ),
                (r"""(?P<matched>import\("(?P<url>\.[^"]+)"\))""", 'import("%(url)s")'),
            ),
        ),
        (
            r"css[/\]*.css",
            (
                (r"""(?P<matched>@import "(?P<url>[^"]+)";)""", _THE_FILE_ITSELF),
                r"""(?P<matched>url\("(?P<url>[^"]+)"\))""",
            ),
        ),
    )

    def url_converter(self, name: str, hashed_files: Any, template: Any = None) -> Any:  # type: ignore[override]
        """Put each imported style sheet in its import's place, which saves a request."""
        if template != _THE_FILE_ITSELF:
            return super().url_converter(name, hashed_files, template)
        folder = Path(self.path(name)).parent
        return lambda found: (folder / found["url"]).read_text(encoding="utf-8")

    def stored_name(self, name: str) -> str:
        """Give a file's hashed name, or its plain name if the files are not yet collected.

        Until then, WhiteNoise serves them from where they are.
        """
        return super().stored_name(name) if self.hashed_files else name


def collect() -> None:
    """Collect the files, unless they are as they were the last time."""
    digest = hashlib.sha256()
    for finder in finders.get_finders():
        for name, storage in sorted(finder.list(_UNUSED), key=lambda found: found[0]):
            digest.update(name.encode() + Path(storage.path(name)).read_bytes())
    stamp = Path(settings.STATIC_ROOT) / ".collected"
    if not stamp.exists() or stamp.read_text() != digest.hexdigest():
        call_command(
            "collectstatic", interactive=False, clear=True, verbosity=0, ignore_patterns=_UNUSED
        )
        stamp.write_text(digest.hexdigest())
