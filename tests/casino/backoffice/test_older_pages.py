"""A form that is sent from an older page undoes no newer change."""

import io

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from accounts import starting_money
from accounts.models import Branding, User
from accounts.services import operators
from games.jackpot.models import Meter
from games.models import Game
from tests.support.players import STUD, Player

SITE, SAVE, JACKPOT = "/admin/site/", "/admin/site/save/", "/admin/jackpot/"


def as_shown(form):
    """What a browser would send for this form, if nobody touched it."""
    values = {field.name: field.value() for field in form}
    return {name: value for name, value in values.items() if value is not None}


def open_page(operator, path):
    return as_shown(operator.client.get(path).context["form"]) | {"reason": "A test."}


@pytest.fixture
def colleague(db):
    return Player("colleague", "manager")


def test_only_what_was_changed_on_the_older_page_is_saved(operator, colleague):
    older = open_page(operator, SITE)
    colleague.client.post(SAVE, open_page(colleague, SITE) | {"name": "The Club", "grant": "500"})
    operator.client.post(SAVE, older | {"welcome": "Hello\r\nall"})
    site = Branding.current()
    assert (site.name, site.welcome) == ("The Club", "Hello\nall")
    assert starting_money.latest().grant_cents == 500_00


def test_a_field_that_both_changed_is_replaced_only_after_a_warning(operator, colleague):
    older = open_page(operator, SITE)
    colleague.client.post(SAVE, open_page(colleague, SITE) | {"name": "The Club", "grant": "500"})
    refused = operator.client.post(SAVE, older | {"name": "The Den", "refill": "200"})
    assert "changed to “The Club” after you opened the page" in refused.text
    assert (Branding.current().name, starting_money.latest().refill_cents) == ("The Club", 1000_00)

    operator.client.post(SAVE, as_shown(refused.context["form"]))
    amounts = starting_money.latest()
    assert Branding.current().name == "The Den"
    assert (amounts.grant_cents, amounts.refill_cents) == (500_00, 200_00)


def test_a_newer_logo_is_not_removed_unseen(operator, colleague):
    def upload(colour):
        Image.new("RGB", (8, 8), colour).save(file := io.BytesIO(), "png")
        logo = SimpleUploadedFile("logo.png", file.getvalue())
        colleague.client.post(SAVE, open_page(colleague, SITE) | {"logo": logo})

    upload("red")
    older = open_page(operator, SITE)
    upload("blue")
    refused = operator.client.post(SAVE, older | {"remove_logo": "on"})
    assert "The logo was changed after you opened the page" in refused.text
    assert Branding.current().logo_digest
    operator.client.post(SAVE, as_shown(refused.context["form"]))
    assert not Branding.current().logo_digest


def test_a_draft_of_the_side_bet_keeps_newer_amounts(operator, colleague):
    def publish(manager, draft):
        priced = manager.client.get(JACKPOT, draft).context
        sent = {"reason": "A test.", "replacing": priced["meter"].terms_version}
        manager.client.post(f"{JACKPOT}publish/", as_shown(priced["form"]) | sent)

    older = open_page(operator, JACKPOT)
    publish(colleague, open_page(colleague, JACKPOT) | {"flush_cents": "40"})
    publish(operator, older | {"contribution_cents": "0.50"})
    terms = Meter.objects.get().terms
    assert (terms.flush_cents, terms.contribution_cents) == (40_00, 50)


def test_a_draft_of_a_pay_table_keeps_newer_prizes(operator, colleague):
    stud = f"/admin/games/game/{STUD}/"

    def publish(manager, draft):
        priced = manager.client.get(f"{stud}change/", draft).context
        sent = {"reason": "A test.", "replacing": priced["game"].pay_table_id}
        manager.client.post(f"{stud}publish/", as_shown(priced["form"]) | sent)

    older = open_page(operator, f"{stud}change/")
    publish(colleague, open_page(colleague, f"{stud}change/") | {"royal_flush_1": "200"})
    publish(operator, older | {"full_house_1": "6"})
    odds = Game.live_table(STUD).terms["odds"]
    assert (odds["royal_flush"], odds["full_house"]) == (200, 6)


def test_a_role_that_was_taken_away_is_not_given_back_unseen(operator, colleague):
    helper = Player("helper", "support")
    tasks = operator.client.get(f"{helper.admin_url}change/").context["tasks"]
    older = as_shown(next(each for each in tasks if each.name == "appoint"))
    colleague.look_after(helper, "appoint", role="player")
    operator.look_after(helper, "appoint", **older)
    promoted = operator.look_after(helper, "appoint", **older | {"role": "manager"})
    assert "after you opened the page" in promoted
    assert operators.role_of(User.objects.get(pk=helper.user.pk)) == "player"
