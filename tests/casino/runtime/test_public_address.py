"""Behind a proxy that sends its own Host header, as nginx does unless it is told otherwise."""

import re

import pytest

from tests.support import services
from tests.support.site import serving
from tests.support.visitor import Visitor

PUBLIC = "http://casino.example.org:8080"


@pytest.fixture(scope="module")
def proxied(new_site_folder):
    with (
        services.SMTPServer() as smtp,
        serving(new_site_folder(), "--web-only", CASINO_URL=PUBLIC, EMAIL_URL=smtp.url) as site,
    ):
        yield site, smtp


@pytest.mark.slow
def test_links_in_mail_go_to_the_public_address(proxied):
    site, smtp = proxied
    Visitor(site, Origin=PUBLIC).sign_up("newcomer")
    Visitor(site, Origin=PUBLIC).post(
        "/accounts/password/reset/", {"email": "newcomer@example.org"}
    )
    services.eventually(lambda: len(smtp.mails) == 2)
    for mail in smtp.mails:
        assert re.search(r"http\S+", mail.get_content())[0].startswith(f"{PUBLIC}/accounts/")
        assert "127.0.0.1" not in mail.get_content() + mail["From"]


@pytest.mark.slow
def test_a_form_from_another_address_names_the_setting_on_the_page_and_in_the_log(proxied):
    site, _ = proxied
    page = Visitor(site, Origin="https://<b>www.example.org").sign_up("other")
    assert (page.status_code, " reload" in page.text, "<b>www" in page.text) == (403, False, False)
    for said in (page.text, site.output):
        assert f"www.example.org, but the site knows itself as {PUBLIC}" in said
        assert "set CASINO_URL" in said


def test_a_bet_from_another_address_names_the_setting_too(player):
    player.client.handler.enforce_csrf_checks = True
    answer = player.client.post("/api/v1/me/refill/", headers={"Origin": "https://elsewhere.test"})
    assert (answer.json()["code"], "CASINO_URL" in answer.json()["detail"]) == ("csrf", True)
