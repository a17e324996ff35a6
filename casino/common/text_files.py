"""Turning the bytes of a user's file into text. This is the one place that does."""

import io
from typing import Any

import charset_normalizer

SAMPLE_BYTES = 64 * 1024


def as_text_stream(file: io.FileIO) -> "io.TextIOWrapper[Any]":
    """Read UTF-8 or UTF-16, with or without a byte order mark, or Windows' Western encoding."""
    buffered = io.BufferedReader(file, SAMPLE_BYTES)
    sample, encodings = buffered.peek(SAMPLE_BYTES), ["utf_8", "utf_16", "cp1252"]
    found = charset_normalizer.from_bytes(sample, cp_isolation=encodings).best()
    encoding = found.encoding if found and found.encoding != "utf_8" else "utf-8-sig"
    return io.TextIOWrapper(buffered, encoding, "replace")
