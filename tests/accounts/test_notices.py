import json

from django.test import Client

from accounts.models import Branding, Event
from tests.support.club import make_it_private
from tests.support.players import Player

PAGE = "/admin/site/notices/"


def test_the_notices_are_plain_text_in_the_lobby_and_on_the_about_page(operator, client):
    names = "announcement", "contact", "privacy_notice", "imprint"
    operator.client.post(PAGE, {name: f"<i>{name}</i>\r\nand more" for name in names})

    pages = client.get("/").text, *[client.get("/about/").text] * 3
    for name, page in zip(names, pages, strict=True):
        assert f"&lt;i&gt;{name}&lt;/i&gt;\nand more" in page
    assert "and more" not in str([*Event.objects.values()])


def test_on_a_private_site_the_announcement_is_for_members_and_about_is_for_all(operator, player):
    operator.client.post(PAGE, {"announcement": "Door code 1234", "contact": "club@example.org"})
    make_it_private(operator)

    assert "Door code" in player.client.get("/").text
    assert "Door code" not in Client().get("/").text
    assert "club@example.org" in Client().get("/about/").text


def test_an_older_page_undoes_no_newer_notice_however_long(operator):
    operator.client.post(PAGE, {"privacy_notice": "ü" * 15_000})
    shown = operator.client.get(PAGE).context["form"]["shown"].value()
    Player("other", "manager").client.post(PAGE, {"privacy_notice": "New " * 200})

    operator.client.post(PAGE, {"shown": shown, "privacy_notice": "ü" * 15_000, "imprint": "Us"})
    clash = operator.client.post(PAGE, {"shown": shown, "privacy_notice": "Mine"})

    assert len(json.dumps(shown)) < 300
    assert (Branding.current().privacy_notice[:4], Branding.current().imprint) == ("New ", "Us")
    assert "after you opened the page" in clash.text


def test_a_notice_over_its_limit_is_refused_and_not_cut(operator):
    page = operator.client.post(PAGE, {"announcement": "x" * 301}).text

    assert "at most 300 characters" in page
    assert "x" * 301 in page
    assert "maxlength" not in page
