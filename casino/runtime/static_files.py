"""The static files storage, which joins, hashes and compresses them into the data folder."""

import fnmatch
import hashlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.staticfiles import finders
from django.core.files.base import ContentFile
from django.core.files.storage import InMemoryStorage
from django.core.management import call_command
from whitenoise.storage import CompressedManifestStaticFilesStorage

from casino.runtime import joined_scripts

_UNUSED = ["*.map", "admin", "redoc", "rest_framework"]
_THE_FILE_ITSELF = "inline"
_GAME_SCRIPTS = "js/*/main.js"
_CHECKER = "js/checker/"


class Storage(CompressedManifestStaticFilesStorage):
    # Each level of imports takes a pass, and the pages' scripts need more than Django's five.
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

    def post_process(self, paths: dict[str, Any], *args: Any, **options: Any) -> Iterator[Any]:
        yield from super().post_process(with_joined_scripts(paths), *args, **options)  # type: ignore[no-untyped-call]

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


def with_joined_scripts(paths: dict[str, Any]) -> dict[str, Any]:
    """Join each game's script with its imports. Only the copy with a hashed name is changed.

    As in Django's `post_process`, each value is a storage and the file's path in it.
    """
    names = {path.replace("\\", "/"): path for path in paths}

    def read(name: str) -> str:
        if name not in names:
            raise FileNotFoundError(name)
        storage, path = paths[names[name]]
        source = Path(storage.path(path)).read_text(encoding="utf-8")
        # Comments would be a fifth of the download. The checker's are there for players to read.
        return source if name.startswith(_CHECKER) else joined_scripts.without_comments(source)

    memory, joined = InMemoryStorage(), {}
    for name in fnmatch.filter(names, _GAME_SCRIPTS):
        script = ContentFile(joined_scripts.join(name, read).encode())
        joined[names[name]] = memory, memory.save(name, script)
    return paths | joined


def collect() -> None:
    """Collect the files, unless they and the code that joins them are as they were last time."""
    digest = hashlib.sha256()
    for module in (__file__, joined_scripts.__file__):
        digest.update(Path(module).read_bytes())
    for finder in finders.get_finders():
        for name, storage in sorted(finder.list(_UNUSED), key=lambda found: found[0]):
            digest.update(name.encode() + Path(storage.path(name)).read_bytes())
    stamp = Path(settings.STATIC_ROOT) / ".collected"
    if not stamp.exists() or stamp.read_text() != digest.hexdigest():
        call_command(
            "collectstatic", interactive=False, clear=True, verbosity=0, ignore_patterns=_UNUSED
        )
        stamp.write_text(digest.hexdigest())
