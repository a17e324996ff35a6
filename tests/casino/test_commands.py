"""The `casino` command as an operator runs it."""

import json
import os
import signal
import socket
import stat
import urllib.request
from contextlib import suppress

import psutil
import pytest
from django.core.management import call_command

from accounts.models import Wallet
from tests.support.players import Player
from tests.support.services import eventually, is_listening
from tests.support.site import casino, children_named, serving


def one_line(result):
    assert (result.returncode, result.stdout) == (2, "")
    (line,) = result.stderr.splitlines()
    return line


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("CASINO_PORT", "http"),
        ("CASINO_URL", "casino.example.org"),
        ("CASINO_TIME_ZONE", "Mars/Olympus"),
        ("CASINO_AUDIT_TIME", "25:00"),
        ("CASINO_AUDIT_EMAILS", "nobody"),
        ("CASINO_API_RATE", "fast"),
        ("CASINO_DEALING_KEY", "hunter2"),
        ("DATABASE_URL", "mysql://root:hunter2@localhost/casino"),
        ("REDIS_URL", "localhost"),
        ("EMAIL_URL", "smtp://user:hunter2@localhost:port"),
    ],
)
def test_a_bad_setting_is_one_line_that_names_it_and_quotes_no_secret(tmp_path, name, value):
    line = one_line(casino(tmp_path, "serve", **{name: value}))
    assert line.startswith(name)
    assert "hunter2" not in line


@pytest.mark.slow
def test_a_busy_port_is_one_line(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        assert f"{port}: address already in use" in one_line(
            casino(tmp_path, "serve", CASINO_PORT=port)
        )


@pytest.mark.slow
@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        (["audit", "--date", "2027-13-01"], "--date"),
        (["audit", "--expect", "abc"], "--expect"),
        (["audit", "--date", "2999-01-01"], "has not begun"),
        (["serve", "--workers", "0"], "--workers"),
        (["serve", "--fast"], "--fast"),
        (["serv"], "no command 'serv'"),
    ],
)
def test_a_bad_argument_is_one_line(site_folder, arguments, named):
    assert named in one_line(casino(site_folder, *arguments))


@pytest.mark.slow
def test_an_audit_sets_up_a_new_data_folder_with_private_keys(tmp_path):
    result = casino(tmp_path / "new", "audit", "--json")
    assert (result.returncode, json.loads(result.stdout)["hands"]) == (0, 0)
    for key in ("secret.key", "dealing.key"):
        assert stat.S_IMODE((tmp_path / "new" / key).stat().st_mode) == 0o600


@pytest.mark.slow
def test_an_audit_exits_with_one_on_a_finding(committed_db, database_url, tmp_path):
    player = Player()
    player.play("flush")
    Wallet.objects.update(balance_cents=1)
    result = casino(
        tmp_path,
        *("audit", "--date", "Today", "--json", "--email"),
        DATABASE_URL=database_url,
        CASINO_AUDIT_EMAILS="books@example.org",
    )
    report = json.loads(result.stdout)
    assert result.returncode == 1
    assert (report["hands"], report["staked_cents"], report["paid_cents"]) == (1, 125, 500)
    assert [(f["code"], f["player"]) for f in report["findings"]] == [
        ("wrong_balance", player.user.pk)
    ]
    assert "FAILED" in next(tmp_path.glob("mail/*.eml")).read_text()


def has_ended(group):
    try:
        os.killpg(group, 0)
    except ProcessLookupError:
        return True
    return False


def terminate_after_a_crash(pid):
    (crashed,) = children_named(pid, "web worker 2")
    crashed.kill()
    eventually(lambda: set(children_named(pid, "web worker 2")) - {crashed})
    os.kill(pid, signal.SIGTERM)


@pytest.mark.slow
@pytest.mark.parametrize(
    "stop",
    [lambda pid: os.killpg(pid, signal.SIGINT), terminate_after_a_crash],
    ids=["Ctrl-C", "SIGTERM"],
)
def test_a_signal_stops_everything_that_serve_started(site_folder, stop):
    with serving(site_folder, "--workers", "2", cwd=site_folder) as site:
        with urllib.request.urlopen(f"{site.url}/healthz") as answer:
            assert json.load(answer)["database"] == "ok"
        stop(site.process.pid)
        assert site.process.wait(30) == 0
        eventually(lambda: has_ended(site.process.pid), seconds=10)
    assert not is_listening(site.port)
    assert "Traceback" not in site.output


@pytest.mark.slow
def test_after_serve_is_killed_nothing_holds_the_port_or_blocks_a_rekey(site_folder):
    with serving(site_folder, "--workers", "2") as site:
        started = psutil.Process(site.process.pid).children(recursive=True)
        assert len(started) >= 3
        site.process.kill()
        eventually(lambda: not any(map(is_alive, started)), seconds=20)
    eventually(lambda: not is_listening(site.port), seconds=5)  # their last threads are ending
    assert casino(site_folder, "rekey").returncode == 0


def is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE
    return False


def test_the_models_and_the_migrations_agree(db, capsys):
    call_command("makemigrations", check=True, dry_run=True)
    assert "No changes" in capsys.readouterr().out
