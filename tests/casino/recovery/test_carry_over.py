"""A restore does not undo what has been done for an account's safety since the backup."""

import pickle
import re

import pytest
from allauth.mfa.models import Authenticator
from allauth.mfa.totp.internal.auth import TOTP
from django.core.management import call_command
from django.test import Client

from accounts import outbox
from accounts.events import Actor
from accounts.models import MemberInvitation, User, Wallet
from accounts.services import closure, email_addresses, installation, names, operators
from casino.recovery import carry_over, safeguards
from games.audit import services as audit_services
from games.sharing.models import SharedHand
from tests.support.club import be_named, invite, make_it_private
from tests.support.mail import link_in
from tests.support.players import PASSWORD, Guest, Player, sign_up
from tests.support.services import eventually
from tests.support.tournaments import Hosted

NEW_PASSWORD = "another long phrase"


@pytest.fixture
def restore(capsys):
    def restore(path, *options):
        eventually(lambda: not outbox.thread.is_running)  # or it would pass for a running site
        capsys.readouterr()
        call_command("restore", path, "--overwrite", *options)
        assert audit_services.finish(audit_services.begin_today()).failures == 0
        return capsys.readouterr().out

    return restore


def change_password(player):
    form = {"oldpassword": PASSWORD, "password1": NEW_PASSWORD, "password2": NEW_PASSWORD}
    assert player.client.post("/accounts/password/change/", form).status_code == 302


def can_sign_in(name, password):
    form = {"login": name, "password": password}
    return Client().post("/accounts/login/", form).status_code == 302


def wallet(player):
    return Wallet.objects.get(pk=player.user.pk)


def role(name):
    return operators.role_of(User.objects.get(username=name))


def test_every_safeguard_since_the_backup_is_carried_and_named(player, backup, restore):
    manager, helper = Player("manager", "manager"), Player("helper", "support")
    resting, careful, barred, leaver = map(Player, ("resting", "careful", "barred", "leaver"))
    email_addresses.confirm(leaver.user)
    hand = player.play("flush")
    player.client.post(f"/hands/{hand['id']}/share/")
    leaver.play("straight")
    careful.limit(500_00)
    path = backup()

    for each in (resting, leaver):
        until = each.post("me/time-out/", {"days": 365}).json()["timed_out_until"]
    careful.limit(20_00)
    manager.look_after(barred, "suspend")
    operators.assign(Actor(), helper.user, operators.Role.PLAYER)
    closure.close(leaver.user.pk)
    player.client.post(f"/hands/{hand['id']}/share/", {"unshare": ""})
    change_password(player)
    TOTP.activate(manager.user, "SECRETSECRETSECR")
    ends_at = wallet(resting).timed_out_until
    said = restore(path)

    assert (wallet(resting).timed_out_until, wallet(careful).limit_cents()) == (ends_at, 20_00)
    assert (wallet(barred).is_suspended, role("helper")) == (True, "player")
    assert not SharedHand.objects.exists()
    assert (can_sign_in("player", PASSWORD), can_sign_in("player", NEW_PASSWORD)) == (False, True)
    assert Authenticator.objects.get().user == manager.user
    closed = User.objects.get(pk=leaver.user.pk)
    assert (closed.is_active, closed.email, closed.has_usable_password()) == (False, "", False)
    assert Player("leaver").get("me/").json()["timed_out_until"] == until
    assert set(re.findall("(?m)^- (.*)", said)) == {
        f"Time-outs: resting, player {leaver.user.pk}",
        "Tighter limits: careful",
        "Suspensions: barred",
        "Roles taken away: helper",
        f"Closed accounts: player {leaver.user.pk}",
        f"Links withdrawn: hand {hand['id']}",
        "Newer passwords: player",
        "Newer second factors: manager",
    }


@pytest.mark.one_database
def test_as_it_was_carries_nothing_and_what_it_replaced_can_be_brought_back(
    player, backup, restore
):
    path = backup()
    player.post("me/time-out/", {"days": 365})
    Player("newcomer")
    said = restore(path, "--as-it-was")
    assert (wallet(player).is_timed_out, User.objects.count()) == (False, 1)
    restore(re.search("is saved in (.*)", said)[1])
    assert (wallet(player).is_timed_out, User.objects.count()) == (True, 2)


@pytest.mark.one_database
@pytest.mark.slow
def test_trying_too_old_a_backup_first_loses_no_safeguard(player, backup, restore):
    monday = backup("monday")
    resting, leaver, careful = map(Player, ("resting", "leaver", "careful"))
    tuesday = backup("tuesday")
    resting.post("me/time-out/", {"days": 365})
    closure.close(leaver.user.pk)
    change_password(careful)
    for path in (monday, monday, tuesday):
        restore(path)
    assert wallet(resting).is_timed_out
    assert (can_sign_in("leaver", PASSWORD), can_sign_in("careful", NEW_PASSWORD)) == (False, True)


@pytest.mark.one_database
@pytest.mark.slow
def test_a_note_from_a_build_with_other_modules_is_still_read(player, backup, restore, tmp_path):
    without = backup("without")
    resting = Player("resting")
    with_them = backup("with")
    resting.post("me/time-out/", {"days": 365})
    restore(without)
    (note,) = tmp_path.glob("restore-left-behind-*")
    as_text = pickle.dumps(safeguards.LEFT_BEHIND.read(), protocol=0)
    note.write_bytes(as_text.replace(operators.Role.__module__.encode(), b"accounts.roles"))
    restore(with_them)
    assert wallet(resting).is_timed_out


def test_undoing_a_restore_brings_back_every_link_but_one_withdrawn_since(player, backup, restore):
    kept, withdrawn = (f"/hands/{player.play(each)['id']}/share/" for each in ("flush", "straight"))
    player.client.post(withdrawn)
    path = backup()
    player.client.post(kept)
    saved = re.search("is saved in (.*)", restore(path))[1]
    player.client.force_login(player.user)
    player.client.post(withdrawn, {"unshare": ""})
    restore(saved)
    assert str(SharedHand.objects.get().pk) in kept


def test_a_change_of_role_takes_the_old_one_and_gives_no_new_one(player, backup, restore):
    auditor = Player("auditor", "auditor")
    User.objects.create_user("made_in_a_shell")  # who has no wallet yet
    path = backup()
    operators.assign(Actor(), auditor.user, operators.Role.SUPPORT)
    restore(path)
    assert role("auditor") == "player"


@pytest.mark.one_database
def test_a_guest_comes_back_who_expired_or_whose_key_was_never_known(player, backup, restore):
    expired, unknown = Guest(), Guest()
    path = backup()
    closure.close(expired.user.pk, Actor(reason="Away"))
    User.objects.update(guest_key_hash="")
    assert "2 of 2" in restore(path)
    assert [Guest(each.client).user for each in (expired, unknown)] == [expired.user, unknown.user]


@pytest.mark.one_database
def test_nothing_is_loosened_or_given(player, backup, restore):
    manager, careful = Player("manager", "manager"), Player("careful")
    manager.look_after(player, "suspend")
    careful.limit(20_00)
    path = backup()
    manager.look_after(player, "reinstate")
    careful.limit(None)
    operators.assign(Actor(), careful.user, operators.Role.MANAGER)
    assert "no change" in restore(path)
    assert (wallet(player).is_suspended, role("careful")) == (True, "player")
    assert (wallet(careful).limit_cents(), wallet(careful).is_loosening) == (20_00, False)


@pytest.mark.one_database
def test_a_looser_limit_that_was_cancelled_stays_cancelled(player, backup, restore):
    for cents in (20_00, None):
        player.limit(cents)
    path = backup()
    player.client.post("/account/limits/", {"keep": ""})
    restore(path)
    assert (wallet(player).limit_cents(), wallet(player).is_loosening) == (20_00, False)


@pytest.mark.one_database
def test_a_newer_backup_wins_over_an_older_database(player, backup, restore):
    manager = Player("manager", "manager")
    manager.look_after(player, "suspend")
    older = backup("older")
    manager.look_after(player, "reinstate")
    change_password(player)
    operators.assign(Actor(), User.objects.get(pk=player.user.pk), operators.Role.SUPPORT)
    newer = backup("newer")
    restore(older, "--as-it-was")
    assert "no change" in restore(newer)
    assert (can_sign_in("player", NEW_PASSWORD), role("player")) == (True, "support")


def test_an_account_that_only_has_the_same_id_gets_nothing(player, backup, restore):
    without = backup("without")
    first = Player("first")
    with_first = backup("with")
    restore(without)
    second = Player("second")
    assert second.user.pk == first.user.pk
    second.post("me/time-out/", {"days": 365})
    change_password(second)
    assert re.search("gone.*: second", restore(with_first))
    assert (wallet(first).is_timed_out, can_sign_in("first", PASSWORD)) == (False, True)
    # Their own browser is still held to the time-out, and the other's is not.
    assert (Guest(second.client).user, bool(Guest(first.client).user)) == (None, True)


def test_a_confirmation_link_from_before_a_restore_confirms_nobody(player, backup, restore, smtp):
    path = backup()
    sign_up(Client(), username="mallory", email="mallory@example.org")
    link = link_in(eventually(lambda: smtp.mails)[0])
    restore(path)
    installation.load_settings()  # as the site does when it starts again
    sign_up(Client(), username="victim", email="victim@example.org")
    Client().post(link)
    address = User.objects.get(username="victim").emailaddress_set.get()
    assert not address.verified
    Client().post(link_in(eventually(lambda: smtp.mails[1:])[0]))
    address.refresh_from_db()
    assert address.verified


@pytest.mark.parametrize("is_in_the_backup", [True, False])
def test_the_site_is_never_left_without_a_manager(player, backup, restore, is_in_the_backup):
    founder = Player("founder", "manager")
    heir = Player("heir") if is_in_the_backup else None
    path = backup()
    operators.assign(Actor(), (heir or Player("heir")).user, operators.Role.MANAGER)
    operators.assign(Actor(), founder.user, operators.Role.PLAYER)
    closure.close(founder.user.pk)
    Player("newcomer")
    said = restore(path)
    assert re.search("Managers.*: heir", said)
    assert re.search("Accounts that are gone.*: (.*)", said)[1] == "newcomer"
    assert (role("heir"), can_sign_in("heir", PASSWORD)) == ("manager", True)
    assert not User.objects.get(pk=founder.user.pk).is_active


def test_a_restore_that_is_run_again_still_carries_it_all(player, backup, restore, monkeypatch):
    path = backup()
    player.post("me/time-out/", {"days": 365})
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):  # noqa: PT012
        patch.setattr(carry_over, "apply", lambda _: 1 / 0)
        restore(path)
    assert not wallet(player).is_timed_out
    restore(path)
    assert wallet(player).is_timed_out


def test_guests_continue_unless_their_key_has_ended_or_the_backup_lacks_them(
    player, backup, restore
):
    staying, forgotten, joined = Guest(), Guest(), Guest()
    staying.play("flush")
    path = backup()
    copies = [each.in_a_copy_of_the_browser() for each in (forgotten, joined)]
    forgotten.client.post("/guest/forget/")
    sign_up(joined.client)
    late = Guest()
    restore(path)

    assert "Your guest account has $1,003.75" in staying.client.get("/").text
    assert Guest(staying.client).user == staying.user
    assert not any("Continue as" in copy.get("/").text for copy in copies)
    assert can_sign_in("Newcomer", PASSWORD)
    assert Guest().user.pk == late.user.pk
    assert "restored from a backup" in late.client.get("/").text


def test_whoever_left_a_tournament_stays_out_of_it(player, backup, restore):
    night = Hosted(Player("host", "manager"))
    before, since, staying = night.entrants(3)
    since.play("flush")
    night.leave(before)
    path = backup()
    night.leave(since)
    assert "Tournaments left: entrant2\n" in restore(path)
    for each in (night.host, since, staying):
        each.client.force_login(each.user)
    assert (night.state()["left"], night.row_of(since)["score_cents"]) == ([1, 2], 5_00)
    assert [each.bet().json()["counts_in"] for each in (since, staying)] == [[], [night.code]]


def test_hidden_and_cleared_names_and_a_closed_door_stay_so(player, backup, restore):
    manager, rude = Player("manager", "manager"), Player("rude")
    for each in (player, rude):
        be_named(each, "A name")
    path = invite(manager)
    made = backup()
    player.client.post("/account/unnamed/")
    manager.look_after(rude, "clear_name", lock="on")
    withdrawn = {"invitation": MemberInvitation.objects.get().pk}
    manager.client.post("/admin/invitations/withdraw/", withdrawn)
    make_it_private(manager)

    said = restore(made)

    found = User.objects.filter(is_staff=False).order_by("pk")
    assert [*found.values_list("named_to", "display_name", "is_name_locked")] == [
        ("nobody", "A name", False),
        ("anyone", "", True),
    ]
    assert Client().get(path).status_code == 404
    assert sign_up(Client()).status_code == 403
    assert "No longer named in the club: player" in said


@pytest.mark.parametrize("task", ["clear_name", "lock_name"])
def test_the_name_that_replaced_a_rude_one_outlasts_a_restore_and_its_undoing(
    player, backup, restore, task
):
    manager = Player("manager", "manager")
    names.rename(player.user.pk, "Rude")
    older = backup("older")
    if task == "clear_name":
        manager.look_after(player, task)
    names.rename(player.user.pk, "Polite")
    if task == "lock_name":
        manager.look_after(player, task, seen="Polite")

    for each in (older, backup("newer")):
        restore(each)
        assert User.objects.get(pk=player.user.pk).display_name == "Polite"
