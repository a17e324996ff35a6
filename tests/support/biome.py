"""Run Biome over the JavaScript and CSS, installing it first if need be."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

BIOME = Path("node_modules/.bin/biome")


def is_installed():
    if not shutil.which("npm"):
        return False
    if BIOME.exists() and BIOME.lstat().st_mtime > Path("package.json").stat().st_mtime:
        return True
    install = ["npm", "install", "--no-package-lock", "--no-audit", "--no-fund", "--silent"]
    return subprocess.run(install).returncode == 0


if __name__ == "__main__":
    if is_installed():
        sys.exit(subprocess.run([BIOME, "ci", "--error-on-warnings"]).returncode)
    print("!!!!!!!! NOT CHECKED: JavaScript and CSS. Biome needs Node and npm. !!!!!!!!")
    sys.exit(os.environ.get("CI") == "true")
