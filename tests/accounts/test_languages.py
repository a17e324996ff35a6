import json
import re

import pytest
from django.test import Client
from django.utils.translation import gettext, override

from accounts.cookies import cookie_name
from accounts.models import User, Wallet
from tests.support.mail import delivered
from tests.support.players import PASSWORD, Guest, Player, sign_up

pytestmark = pytest.mark.django_db


def browser(accepts):
    return Client(headers={"Accept-Language": accepts})


def language_of(client, path="/about/"):
    return re.search(r'<html lang="(.*?)"', client.get(path).text)[1]


def choose(client, language, **form):
    return client.post("/language/", {"language": language, **form})


def sign_in(client, name="player"):
    client.post("/accounts/login/", {"login": name, "password": PASSWORD})
    return client


def words(language, english):
    with override(language):
        translated = gettext(english)
    assert (translated == english) == (language == "en")
    return translated


@pytest.mark.parametrize(
    ("accepts", "language"),
    {"de-AT": "de", "es-419,en;q=0.5": "es", "fr,de;q=0.8": "de", "fr": "en", "?": "en"}.items(),
)
def test_the_browsers_language_is_the_default(accepts, language):
    assert language_of(browser(accepts)) == language


def test_a_visitor_chooses_another_and_returns_to_their_page():
    client = browser("de")
    assert "/language/?next=/fairness/" in client.get("/fairness/").text
    assert choose(client, "es", next="/fairness/").url == "/fairness/"
    assert language_of(client) == language_of(client, "/no-such-page/") == "es"

    assert choose(client, "", next="//example.org/").url == "/"
    assert language_of(client) == "de"


def test_a_language_that_the_site_lacks_is_refused(player):
    assert "does not have that language" in choose(player.client, "fr").text
    player.client.cookies[cookie_name("language")] = "../x"
    User.objects.update(language="fr")
    assert language_of(player.client) == "en"


def test_a_players_choice_holds_on_their_other_device_and_in_its_api(player):
    phone = sign_in(browser("de"))
    choose(player.client, "es")

    assert language_of(phone) == "es"
    refusal = phone.get("/api/v1/tables/nosuchtable/").json()
    assert refusal["detail"] == words("es", "There is no table with this code. Check the link.")
    assert refusal["code"] == "not_found"


def test_a_choice_made_before_joining_is_the_new_accounts():
    visitors = [browser("en"), browser("en")]
    for client in visitors:
        choose(client, "de")
    sign_up(visitors[0])
    Guest(visitors[1])
    assert [*User.objects.values_list("language", flat=True)] == ["de", "de"]


def test_a_choice_made_on_the_way_to_signing_in_is_the_accounts(player):
    choose(client := browser("en"), "de")
    assert language_of(sign_in(client)) == language_of(player.client) == "de"


def test_going_back_to_the_browsers_language_holds_on_every_device(player):
    choose(player.client, "es")
    assert language_of(phone := sign_in(browser("de"))) == "es"
    choose(player.client, "")
    assert (language_of(player.client), language_of(phone)) == ("en", "de")


@pytest.mark.parametrize("come_in", [Guest, sign_up, lambda client: sign_in(client, "friend")])
def test_a_choice_outlasts_signing_out_but_is_not_the_next_players(player, come_in):
    Player("friend")
    choose(shared := player.client, "de")
    shared.post("/accounts/logout/")
    assert language_of(shared) == "de"

    come_in(shared)
    assert language_of(shared) == "en"
    assert User.objects.exclude(language="").get() == player.user


def test_another_sites_cookie_chooses_nothing(client):
    client.cookies["django_language"] = "de"
    assert language_of(client) == "en"


def test_a_games_page_is_compressed_so_it_does_not_repeat_its_query(player):
    page = player.client.get("/double-joker/?chosen=by-a-stranger").text
    assert "/language/?next=/double-joker/" in page
    assert "by-a-stranger" not in page


def test_the_back_office_and_the_exports_stay_in_english(operator):
    exports = ["/account/statement.csv", "/admin/accounts/transfer/csv/"]
    before = [operator.client.get(path).getvalue() for path in exports]
    choose(operator.client, "de")

    assert "1.000,00\u00a0$" in operator.client.get("/account/").text
    assert "$1,000.00" in operator.client.get("/admin/").text
    assert [operator.client.get(path).getvalue() for path in exports] == before
    assert all(b"100000" in export for export in before)
    data = json.loads(operator.client.get("/account/data.json").getvalue())
    assert data["account"]["language"] == "de"


def test_an_amount_is_read_in_the_players_language(player):
    choose(player.client, "de")
    refused = player.client.post("/account/limits/", {"amount": "1,250"})
    assert "1.250,50" in refused.text
    player.client.post("/account/limits/", {"amount": "1.250"})
    assert Wallet.objects.get().loss_limit_cents == 1250_00


@pytest.mark.parametrize(("chosen", "written_in"), [("es", "es"), ("", "de")])
def test_mail_follows_the_choice_or_else_the_browser_that_asks(player, smtp, chosen, written_in):
    choose(player.client, chosen)
    browser("de").post("/accounts/password/reset/", {"email": player.user.email})

    (mail,) = delivered(smtp)
    assert words(written_in, "Play money only.") in mail.get_content()


@pytest.mark.parametrize(("chosen", "written_in"), [("es", "es"), ("", "de")])
def test_mail_that_an_operator_causes_is_in_the_players_language(
    operator, smtp, chosen, written_in
):
    player = Player()
    player.user.emailaddress_set.create(email=player.user.email, verified=True, primary=True)
    client = sign_in(browser("de"))
    if chosen:
        choose(client, chosen)

    assert "The account is closed." in operator.look_after(player, "close", understood="on")
    (mail,) = delivered(smtp)
    assert words(written_in, "Your account is closed") in mail["Subject"]
    assert User.objects.filter(pk=player.user.pk, language="", browser_language="").exists()


def test_an_operator_chooses_the_language_of_an_invitation(operator, smtp):
    form = {"addresses": "ana@example.org", "language": "es"}
    answer = operator.client.post("/admin/invitations/mail/", form, follow=True)

    assert "1 invitation is being mailed" in answer.text
    (mail,) = delivered(smtp)
    assert mail["Subject"] == words("es", "You are invited to %(site)s") % {"site": "Casino"}


def test_a_page_loads_its_own_catalogue_alone_and_a_browser_may_keep_it():
    found = {
        language: re.findall(r'"(/i18n/.*?)"', browser(language).get("/about/").text)
        for language in ("en", "es", "de")
    }
    assert found["en"] == []
    for language, other in ("es", "de"), ("de", "es"):
        (address,) = found[language]
        script = browser(other).get(address)
        assert "immutable" in script["Cache-Control"]
        assert ("Verbindung" in script.text) == (language == "de")
    assert Client().get("/i18n/de.0.js")["Cache-Control"] == "no-cache"
    assert Client().get("/i18n/fr.0.js").status_code == 404
