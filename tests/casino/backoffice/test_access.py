"""Every address of the back office, tried by everyone."""

import io
import re
from datetime import timedelta

import pytest
from allauth.mfa.models import Authenticator
from allauth.mfa.totp.internal.auth import TOTP
from django.core.management import CommandError, call_command
from django.test import Client
from django.urls import get_resolver, reverse
from django.utils import timezone

from accounts.events import Actor
from accounts.models import Event, User, Wallet
from accounts.refusals import CannotBeDone
from accounts.services import operators
from core import gaming_day
from games.audit import mail
from games.audit import services as audit_services
from games.tables.models import Round
from tests.support.players import MACHINE, Player, books
from tests.support.tables import Friends
from tests.support.tournaments import Hosted
from tests.support.worker import catch_up

ALL, READERS = {"auditor", "support", "manager"}, {"auditor", "manager"}
HELPERS, MANAGER = {"support", "manager"}, {"manager"}


def each(names, who):
    return dict.fromkeys(names.split(), who)


PAGES = {
    **each("index hands hands_csv hand round", ALL),
    **each("players players_csv player transfers transfers_csv", ALL),
    **each("payouts payouts_csv reviews events events_csv games draft jackpot", READERS),
    **each("reports reports_csv report audit_mail audit_csv months month", READERS),
    **each("tournaments tournament tournament_csv", READERS),
    "site": MANAGER,
}
ACTIONS = {
    **each("player_adjust player_suspend player_reinstate", HELPERS),
    **each("player_finish player_reset player_repair", HELPERS),
    **each("player_clear_name player_lock_name player_unlock_name", HELPERS),
    **each("player_close reviews_answer tournament_list tournament_stop_repeating", MANAGER),
    **each("invitations_mail invitations_withdraw invitations_choose", MANAGER),
    **each("player_appoint publish open_or_close reviews_mark", MANAGER),
    **each("jackpot_publish jackpot_open_or_close", MANAGER),
    **each("audit_today audit_recheck audit_send site_save", MANAGER),
    **each("tournament_start tournament_extend tournament_end", MANAGER),
    **each("tournament_remove tournament_confirm tournament_address", MANAGER),
}
FORM_PAGES = each("new_tournament invitations notices", MANAGER)


@pytest.fixture
def addresses(player, time_machine):
    time_machine.move_to(timezone.now().replace(hour=12))
    (report,) = audit_services.audit(gaming_day.today() - timedelta(days=1))
    Friends(1).play()
    facts = {
        "round_id": Round.objects.get().pk,
        "hand_id": player.play("flush")["id"],
        "player_id": player.user.pk,
        "report_id": report.pk,
        "month": f"{gaming_day.today():%Y-%m}",
        "slug": MACHINE,
        "code": Hosted(Player("host", "manager")).code,
    }
    catch_up()
    known = get_resolver().namespace_dict["backoffice"][1].reverse_dict
    return {
        name: reverse(
            f"backoffice:{name}", kwargs={key: facts[key] for key in known[name][0][0][1]}
        )
        for name in known
        if isinstance(name, str) and name not in ("login", "logout")
    }


# A manager opens every page, so the other roles would run no more of the SQL on PostgreSQL.
OTHER_ROLES = [
    pytest.param(role, marks=pytest.mark.one_database)
    for role in ("visitor", "player", "auditor", "support")
]


@pytest.mark.parametrize("role", [*OTHER_ROLES, "manager"])
def test_each_address_answers_only_those_it_is_for(addresses, role):
    assert set(addresses) == {*PAGES, *ACTIONS, *FORM_PAGES}
    client = Client() if role == "visitor" else Player("someone", role).client
    for name, address in addresses.items():
        right, wrong = (client.get, client.post) if name in PAGES else (client.post, client.get)
        before = books(), Event.objects.count()
        if name in PAGES:
            assert wrong(address).status_code in (302, 403, 405), name
        else:
            assert wrong(address, {"reason": "A test."}, follow=True).status_code in (200, 403), (
                name
            )
        assert (books(), Event.objects.count()) == before, name
        answer = right(address, follow=True)
        if role in (PAGES | ACTIONS | FORM_PAGES)[name]:
            assert answer.status_code == 200, name
            continue
        assert (books(), Event.objects.count()) == before, name
        if role == "visitor":
            assert answer.redirect_chain[-1][0].startswith("/accounts/login/"), name
        else:
            assert answer.status_code == 403, name


def test_even_a_superuser_edits_no_record_and_not_their_own_balance(addresses):
    root = Player("root", is_staff=True, is_superuser=True)
    before = books()
    for listing in (address for name, address in addresses.items() if "changelist" in name):
        assert root.client.get(listing).status_code == 200
        for path in ("", "add/", "1/change/", "1/delete/"):
            form = {"post": "yes", "action": "delete_selected", "_selected_action": 1}
            assert root.client.post(listing + path, form).status_code in (404, 405)
    assert "your own account" in root.look_after(root, "adjust", direction="credit", amount="5")
    assert books() == before


def test_support_cannot_look_after_an_operator(operator):
    TOTP.activate(operator.user, "SECRETSECRETSECR")
    assert "a manager must" in Player("helper", "support").look_after(operator, "reset")
    assert Authenticator.objects.exists()


def test_a_manager_appoints_and_dismisses_others_but_not_themselves(player, operator):
    for role, status in [("auditor", 200), ("player", 403)]:
        operator.look_after(player, "appoint", role=role)
        assert player.client.get("/admin/payouts/", follow=True).status_code == status
    assert "your own account" in operator.look_after(operator, "appoint", role="player")
    assert player.user.events.first().after == {"role": "auditor"}


def test_two_managers_cannot_dismiss_each_other(operator):
    other = Player("other", "manager")
    operators.appoint(Actor(operator.user), other.user.pk, operators.Role.PLAYER)
    with pytest.raises(CannotBeDone, match="a manager"):
        operators.appoint(Actor(other.user), operator.user.pk, operators.Role.PLAYER)


def test_on_https_an_operator_needs_a_second_factor(operator, settings):
    settings.CASINO_URL = "https://casino.example.org"
    assert operator.client.get("/admin/", follow=True).redirect_chain[-1][0] == "/accounts/2fa/"
    TOTP.activate(operator.user, "SECRETSECRETSECR")
    assert operator.client.get("/admin/").status_code == 200


def test_the_command_recovers_a_manager_who_has_lost_everything(player, client):
    TOTP.activate(player.user, "SECRETSECRETSECR")
    with pytest.raises(CommandError, match="No open account is known as 'nobody'"):
        call_command("recover", "nobody")
    call_command("recover", " Player@Example.org ", stdout=(output := io.StringIO()))
    assert player.get("me/").status_code == 401

    form_url = client.get(re.search(r"/accounts/\S+", output.getvalue())[0]).url
    client.post(form_url, dict.fromkeys(["password1", "password2"], "a long enough phrase"))
    client.post("/accounts/login/", {"login": "player", "password": "a long enough phrase"})
    assert client.get("/admin/payouts/").status_code == 200
    assert not User.objects.get().is_superuser


def test_two_managers_cannot_suspend_each_other(operator):
    other = Player("other", "manager")
    operators.set_suspended(Actor(operator.user), other.user.pk, True)
    with pytest.raises(CannotBeDone, match="Your own account is suspended"):
        operators.set_suspended(Actor(other.user), operator.user.pk, True)
    assert mail.recipients() == ["operator@example.org"]


def test_a_suspension_never_leaves_the_site_without_a_manager(operator):
    helper = Player("helper", "support")
    Wallet.objects.update(is_suspended=True)
    answers = [each.client.get("/admin/", follow=True).status_code for each in (operator, helper)]
    assert answers == [200, 403]
    operators.recover(operator.user)
    assert not Wallet.objects.get(pk=operator.user.pk).is_suspended
