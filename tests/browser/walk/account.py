"""Walks through signing up, the account's pages and their mail, and the error pages."""

import time

from allauth.mfa.totp.internal.auth import format_hotp_value, hotp_value

from accounts.models import User, Wallet
from accounts.services import email_addresses
from tests.browser.walk.walks import walks
from tests.support.club import invite, make_it_private
from tests.support.mail import link_in
from tests.support.players import PASSWORD, Player

ADDRESS, OTHER_PASSWORD = "zed@example.org", "another long phrase"


@walks(
    *("account_signup", "account_email_verification_sent", "account_confirm_email"),
    *("account_login", "account_logout", "account_reauthenticate", "account_change_password"),
    *("account_reset_password", "account_reset_password_done", "account_reset_password_from_key"),
    *("account_reset_password_from_key_done", "account_inactive", "accounts/email/"),
    *("mfa_index", "mfa_activate_totp", "mfa_authenticate", "mfa_reauthenticate"),
    *("mfa_view_recovery_codes", "mfa_generate_recovery_codes", "mfa_deactivate_totp"),
    *("usersessions_list", "tokens", "new_token", "close_account"),
)
def a_member_from_signing_up_to_closing(walker):
    sign_up(walker)
    reset_the_password(walker)
    change_the_address(walker)
    use_a_second_factor(walker)
    walker.go("/accounts/sessions/", "/account/tokens/", "/account/tokens/new/")
    walker.send(name="")
    walker.send(name="zed")
    walker.go("/account/tokens/")
    walker.send(revoke=walker.page.locator("[name=revoke]").get_attribute("value"))
    walker.go("/accounts/password/change/")
    walker.send(oldpassword="", password1="password", password2="zed")
    walker.send(oldpassword=OTHER_PASSWORD, password1=PASSWORD, password2=PASSWORD)
    walker.read_mail()
    walker.go("/account/close/")
    walker.send()
    walker.send(understood="on")
    walker.read_mail()
    walker.go("/accounts/inactive/")


def sign_up(walker):
    walker.go("/accounts/signup/")
    walker.send()
    walker.send(username="Zed Zed", email="zed", password1="123")
    walker.send(username="zed", email=ADDRESS, password1=PASSWORD)
    link = link_in(walker.read_mail())
    walker.go("/accounts/confirm-email/wrong/", link)
    walker.send()
    walker.go("/accounts/logout/")
    walker.send()
    walker.send("/accounts/signup/", username="zed2", email=ADDRESS, password1=PASSWORD)
    walker.read_mail()


def reset_the_password(walker):
    walker.go("/accounts/login/")
    walker.send(login="zed", password="wrong")
    walker.go("/accounts/password/reset/key/1-wrong/", "/accounts/password/reset/")
    for address in ("zed-unknown@example.org", ADDRESS):
        walker.send("/accounts/password/reset/", email=address)
        mail = walker.read_mail()
    walker.go(link_in(mail))
    walker.send(password1=OTHER_PASSWORD, password2=OTHER_PASSWORD)
    walker.read_mail()
    walker.send("/accounts/login/", login="zed", password=OTHER_PASSWORD)


def change_the_address(walker):
    walker.go("/accounts/reauthenticate/")
    walker.send(password=OTHER_PASSWORD)
    walker.go("/accounts/email/")
    walker.send(action_add="", email=ADDRESS)
    walker.send(action_add="", email="zed-new@example.org")
    link = link_in(walker.read_mail())
    walker.send("/accounts/password/reset/", email="zed-new@example.org")
    walker.read_mail()
    walker.send(link)
    walker.read_mail()


def use_a_second_factor(walker):
    walker.go("/accounts/2fa/", "/accounts/2fa/totp/activate/")
    walker.send(code="wrong")
    secret = walker.page.locator("#authenticator_secret").input_value()
    walker.send(code=format_hotp_value(hotp_value(secret, int(time.time()) // 30)))
    walker.read_mail()
    walker.go("/accounts/2fa/recovery-codes/generate/")
    walker.send()
    walker.read_mail()
    recovery_code = walker.page.locator("textarea").input_value().split()[0]
    walker.go("/accounts/2fa/", "/accounts/2fa/reauthenticate/")
    walker.become(None)
    walker.send("/accounts/login/", login="zed", password=OTHER_PASSWORD)
    walker.send(code="000000")
    walker.send(code=recovery_code)
    walker.send("/accounts/reauthenticate/", password=OTHER_PASSWORD)
    walker.go("/accounts/2fa/totp/deactivate/")
    walker.send()
    walker.read_mail()


@walks("guest", "account", "limits", "statement")
def a_guest_with_a_limit_and_a_time_out(walker):
    walker.go("/guest/")
    walker.send(name="zed" * 20)
    walker.send(name="")
    walker.go("/account/", "/accounts/logout/", "/account/close/")
    walker.page.context.clear_cookies(name="sessionid")
    walker.go("/", "/guest/", "/double-joker/")
    walker.send("/guest/")
    walker.send("/account/", display_name="Zed")
    walker.send("/account/", time_zone="UTC")
    walker.send("/account/refill/")
    walker.go("/accounts/signup/")
    walker.send(username="zed", email=ADDRESS, password1=PASSWORD)
    walker.read_mail()

    walker.go("/account/limits/")
    for amount in ("zed", "-1", "1,2,3", "2", "50"):
        walker.send(amount=amount)
    walker.send(no_limit="")
    walker.send(days="1")
    walker.send(days="1", understood="on")
    walker.go("/", "/club/", "/daily/", "/account/", "/account/close/")
    walker.go("/account/statement/", "/account/statement/?since=zed")
    walker.go("/caribbean-stud/")
    walker.see("#notice p")
    walker.go("/accounts/logout/")
    walker.send("/guest/forget/")
    walker.go("/guest/")


@walks("invitation")
def a_private_club_and_what_its_operators_do(walker):
    manager, player = Player("zed-manager", "manager"), Player("zed", language=walker.language)
    email_addresses.confirm(player.user)
    walker.become(player)
    Wallet.objects.filter(pk=player.user.pk).update(is_suspended=True)
    walker.go("/account/")
    manager.retype_password()
    walker.become(manager)
    close = {
        "reason": "zed",
        "nonce": "a" * 32,
        "understood": "on",
        "csrfmiddlewaretoken": "a" * 32,
    }
    walker.page.request.post(f"{player.admin_url}close/", form=close)
    assert not User.objects.filter(username="zed").exists()
    walker.read_mail()

    make_it_private(manager)
    walker.become(None)
    walker.go("/", "/accounts/signup/", "/accounts/login/", "/practice/")
    walker.go("/invite/wrong/", status=404)
    walker.go(invite(manager))


@walks()
def errors(walker):
    walker.go("/nowhere/", status=404)
    walker.go(f"/guest/?{'a=1&' * 1001}", status=400)
    walker.send("/guest/", 403, csrfmiddlewaretoken="")
    walker.send("/guest/", 413, name="z" * 66_000)
    for status in [200] * 5 + [429]:
        walker.send("/accounts/password/reset/", status, email="zed-often@example.org")
    walker.read_mail(5)
