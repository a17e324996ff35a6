"""With no mail server, mail is saved as files. Neither they nor the console may leak."""

import os
import pty
import sys
import time

import pytest
from django.test import Client

from accounts import outbox
from casino.tasks import forget_what_has_expired
from games.audit import mail
from games.audit import services as audit_services
from tests.support.players import PASSWORD, sign_up


@pytest.fixture
def saved(db, settings, tmp_path):
    settings.CASINO_DATA_DIR = tmp_path
    settings.EMAIL_BACKEND = "accounts.mail_folder.FolderBackend"

    def files():
        outbox.send_due()
        return sorted(tmp_path.glob("mail/*"))

    return files


def ask_for_a_reset():
    Client().post("/accounts/password/reset/", {"email": "operator@example.org"})


def test_a_log_gets_only_the_files_name(operator, saved, capsys):
    ask_for_a_reset()
    (path,) = saved()
    assert capsys.readouterr().err == f"A mail is saved in {path}\n"
    assert "/reset/key/" in path.read_text()


def test_a_terminal_gets_the_link(operator, saved, monkeypatch):
    screen, terminal = pty.openpty()
    with open(screen, "rb", 0) as shown, open(terminal, "w") as console:  # noqa: PTH123
        monkeypatch.setattr(sys, "stderr", console)
        ask_for_a_reset()
        saved()
        console.write("the end\n")
        console.flush()
        assert b"/reset/key/" in b"".join(iter(shown.readline, b"the end\r\n"))


def test_players_mail_goes_after_three_days_and_audits_stay(operator, saved):
    mail.send_now(audit_services.finish(audit_services.begin_today()))
    audits = saved()
    ask_for_a_reset()
    for hours, count in [(71, 2), (73, 1)]:
        for path in saved():
            os.utime(path, (time.time() - hours * 3600,) * 2)
        forget_what_has_expired()
        assert len(saved()) == count
    assert saved() == audits


def test_no_saved_mail_names_a_closed_account(
    client, operator, saved, django_capture_on_commit_callbacks, monkeypatch
):
    monkeypatch.setattr(outbox.thread, "wake", lambda: None)
    ask_for_a_reset()
    others = saved()
    sign_up(client)
    client.post("/accounts/reauthenticate/", {"password": PASSWORD})
    client.post("/accounts/email/", {"email": "moved@example.org", "action_add": ""})
    assert len(saved()) >= 3
    with django_capture_on_commit_callbacks(execute=True):
        client.post("/account/close/", {"understood": "on"})
    assert saved() == others
