"""Opening an export, as the site wrote it or as a spreadsheet saved it. It is never read whole."""

import io
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from casino.common.text_files import as_text_stream
from games.verify import csv_export, json_export
from games.verify.errors import UnreadableExport

MAX_BYTES = 2**30


def read_hands(path: Path) -> Iterator[tuple[str, Any]]:
    """Give each hand in an export in the API's form, with where it stands in the file."""
    try:
        if path.stat().st_size > MAX_BYTES:
            raise UnreadableExport("It is over 1 GiB.")
        with as_text_stream(io.FileIO(path)) as text:
            sample = text.buffer.peek()
            if sample.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
                raise UnreadableExport("It is a workbook or an archive. Save the sheet as CSV.")
            is_json = re.match(r"\s*[\[{]", sample.decode(text.encoding, "replace"))
            yield from (json_export if is_json else csv_export).read_hands(text)
    except OSError as error:
        raise UnreadableExport(f"{error.strerror}.") from None
