from accounts.models import User
from accounts.services import first_operator


def test_the_first_operators_link_works_once(db, client):
    link = f"/setup/?token={first_operator.invite()}"
    form = {"username": "boss", "email": "Boss@example.org"}
    form |= dict.fromkeys(["password1", "password2"], "a long enough phrase")
    assert client.post("/setup/?token=guess", form).status_code == 404
    assert "Back office" in client.post(link, form, follow=True).text
    assert User.objects.get(groups__name="manager").emailaddress_set.get().verified
    assert first_operator.invite() is None
    User.objects.update(is_staff=False)
    assert client.get(link).status_code == 404


def test_a_player_can_take_the_link_for_their_own_account(player):
    player.client.post(f"/setup/?token={first_operator.invite()}", {"this_account": ""})
    assert player.client.get("/admin/").status_code == 200


def test_a_restart_ends_the_earlier_link(db, client):
    old, new = first_operator.invite(), first_operator.invite()
    assert [client.get("/setup/", {"token": token}).status_code for token in (old, new)] == [
        404,
        200,
    ]
