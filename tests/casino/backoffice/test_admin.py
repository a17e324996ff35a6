import pytest

from accounts import first_operator
from accounts.models import Transfer, User
from games.audit import jobs
from games.audit.models import Report
from tests.support.players import Player, books

LISTS = ["/admin/games/hand/", "/admin/accounts/transfer/", "/admin/audit/report/"]


def test_the_admin_signs_in_through_allauth(db, client):
    assert client.get(LISTS[0], follow=True).redirect_chain[-1][0].startswith("/accounts/login/")


def test_a_player_is_kept_out(player):
    for path in ["/admin/", *LISTS]:
        assert player.client.get(path, follow=True).status_code == 403


def test_even_a_superuser_can_only_read(player, operator):
    keys = [player.play("flush")["id"], Transfer.objects.first().pk]
    keys.append(jobs.finish(jobs.begin_today()).pk)
    before = books()
    for path, key in zip(LISTS, keys, strict=True):
        assert operator.client.get(path).status_code == 200
        assert operator.client.get(f"{path}{key}/change/").status_code == 200
        for action in ("add/", f"{key}/change/", f"{key}/delete/"):
            assert operator.client.post(path + action, {"post": "yes"}).status_code == 403
    assert books() == before


@pytest.mark.parametrize("path", LISTS[:2])
def test_hands_and_transfers_are_found_by_player_or_hand(player, operator, path):
    mine, other = player.play("flush"), Player("stranger").play("straight")
    for term in (" PLAYER ", "Player@example.org", mine["id"], mine["id"].upper()[-12:]):
        page = operator.client.get(path, {"q": term}).text
        assert f"/{mine['id']}/change/" in page
        assert other["id"] not in page


def test_the_button_audits_today_and_mails_it(player, operator, smtp):
    player.play("flush")
    page = operator.client.post("/admin/audit/report/today/", follow=True).text
    (mail,) = smtp.mails
    assert mail["To"] == "operator@example.org"
    assert mail["Subject"].endswith("(provisional): clean")
    assert mail["Subject"] in page
    report = Report.objects.get()
    assert "1 hand" in operator.client.get(f"/admin/audit/report/{report.pk}/mail/").text
    assert "clean</strong>" in operator.client.get(LISTS[2], {"q": str(report.date)}).text
    assert "clean</strong>" not in operator.client.get(LISTS[2], {"q": "1999"}).text


def test_staff_without_permission_cannot_audit_or_read_the_mail(db):
    staff, report = Player("staff", is_staff=True), jobs.finish(jobs.begin_today())
    assert staff.client.post("/admin/audit/report/today/").status_code == 403
    assert staff.client.get(f"/admin/audit/report/{report.pk}/mail/").status_code == 403


def test_the_first_operators_link_works_once(db, client):
    link = f"/setup/?token={first_operator.invite()}"
    form = {"username": "boss", "email": "Boss@example.org"}
    form |= dict.fromkeys(["password1", "password2"], "a long enough phrase")
    assert client.post("/setup/?token=guess", form).status_code == 404
    assert "Back office" in client.post(link, form, follow=True).text
    assert User.objects.get(is_superuser=True).emailaddress_set.get().verified
    assert first_operator.invite() is None
    User.objects.update(is_staff=False)
    assert client.get(link).status_code == 404


def test_a_player_can_take_the_link_for_their_own_account(player):
    player.client.post(f"/setup/?token={first_operator.invite()}", {"this_account": ""})
    assert player.client.get(LISTS[0]).status_code == 200


def test_a_restart_ends_the_earlier_link(db, client):
    old, new = first_operator.invite(), first_operator.invite()
    assert [client.get("/setup/", {"token": token}).status_code for token in (old, new)] == [
        404,
        200,
    ]
