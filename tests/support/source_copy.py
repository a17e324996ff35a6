"""A copy of the product's source, to change as a contributor would and then run for real."""

import json
import shutil
import subprocess
import sys

from tests.support.site import ROOT, environment, serving

SOURCES = ["accounts", "casino", "core", "dev", "games", "locale", "static", "templates"]


def copy_the_source(folder):
    # Another process may be writing bytecode, under a name that is gone a moment later.
    half_written = shutil.ignore_patterns("*.pyc.*")
    for name in SOURCES:
        shutil.copytree(ROOT / name, folder / name, ignore=half_written)


class SourceCopy:
    def __init__(self, folder, data_dir, **settings):
        copy_the_source(folder)
        shutil.copy2(ROOT / "manage.py", folder)
        data_dir.mkdir(exist_ok=True)
        self.folder, self.data_dir, self.settings = folder, data_dir, settings
        self._manage = [sys.executable, str(folder / "manage.py")]

    def read(self, path):
        return (self.folder / path).read_text()

    def write(self, path, text):
        (self.folder / path).write_text(text)

    def replace(self, path, old, new):
        assert old in self.read(path)
        self.write(path, self.read(path).replace(old, new, 1))

    def run(self, *arguments):
        env = environment(self.data_dir, **self.settings)
        command = [*self._manage, *map(str, arguments)]
        return subprocess.run(command, cwd=self.folder, env=env, capture_output=True, text=True)

    def casino(self, *arguments):
        done = self.run(*arguments)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    def python(self, code):
        """Run `code` in Django's shell, and give the JSON that it prints."""
        return json.loads(self.casino("shell", "--no-imports", "--command", code))

    def serving(self, **settings):
        command = [*self._manage, "serve"]
        return serving(
            self.data_dir,
            "--web-only",
            command=command,
            cwd=self.folder,
            **self.settings | settings,
        )
