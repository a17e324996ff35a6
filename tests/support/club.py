import re

from django.test import Client

from tests.support.players import sign_up


def invite(manager, **form):
    """Make an invitation, and give its path."""
    page = manager.client.post("/admin/invitations/", form).text
    (path,) = re.findall(r"/invite/\w+/", page)
    return path


def make_it_private(manager, choice="by_invitation"):
    manager.client.post("/admin/invitations/choose/", {"sign_up": choice})


def accept(path, name, client=None, **fields):
    client = client or Client()
    client.get(path)
    return sign_up(client, **{"username": name, "email": f"{name}@example.org"} | fields)


def be_named(player, name):
    answer = player.client.post("/club/", {"display_name": name})
    assert answer.status_code == 302, answer.context["form"].errors
