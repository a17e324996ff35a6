"""Each version of the seal. New days take the highest, and a sealed day keeps its own for good."""

from games.audit.seal_formats import version_1, version_2, version_3

SEAL_FORMATS = {1: version_1, 2: version_2, 3: version_3}
SEAL_VERSION = max(SEAL_FORMATS)
