"""The benchmarks are too long to run here, but each must at least load as it is started."""

import subprocess
import sys

from tests.support.site import ROOT, environment


def test_every_benchmark_loads_before_django_is_set_up(tmp_path):
    modules = [
        ".".join(path.relative_to(ROOT).with_suffix("").parts)
        for path in ROOT.glob("benchmarks/**/*.py")
        if 'if __name__ == "__main__":' in path.read_text()
    ]
    assert "benchmarks.play" in modules
    command = [sys.executable, "-c", f"import {', '.join(modules)}"]
    run = subprocess.run(
        command, cwd=ROOT, env=environment(tmp_path), capture_output=True, text=True, check=False
    )
    assert run.returncode == 0, run.stderr
