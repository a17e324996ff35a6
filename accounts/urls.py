"""The addresses of a player's account, and of the pages that set the site up."""

from django.urls import include, path

from accounts import api
from accounts.backoffice import invitations, notices
from accounts.backoffice.access import action, form_page, page
from accounts.backoffice.site import save_site, setup, site_page
from accounts.views import account, guests, language, site
from accounts.views.invitations import follow_an_invitation

INVITE = "accounts.add_memberinvitation"

urlpatterns = [
    path("guest/", guests.become_a_guest, name="guest"),
    path("guest/forget/", guests.forget, name="forget_guest"),
    path("accounts/signup/", guests.sign_up, name="account_signup"),
    path("invite/<slug:token>/", follow_an_invitation, name="invitation"),
    path("about/", site.about, name="about"),
    path("language/", language.choose, name="language"),
    path("manifest.webmanifest", site.manifest, name="manifest"),
    path("logo/<slug:digest>/<int:pixels>.png", site.logo, name="logo"),
    path("account/", account.account, name="account"),
    path("account/unnamed/", account.stop_naming, name="stop_naming"),
    path("account/refill/", account.take_a_refill, name="refill"),
    path("account/statement/", account.statement, name="statement"),
    path("account/statement.csv", account.statement_csv, name="statement_csv"),
    path("account/limits/", account.limits_page, name="limits"),
    path("account/tokens/", account.token_list, name="tokens"),
    path("account/tokens/new/", account.new_token, name="new_token"),
    path("account/data.json", account.download_personal_data, name="personal_data"),
    path("account/close/", account.close, name="close_account"),
    path("accounts/email/", account.EmailView.as_view()),
    path("accounts/", include("allauth.urls")),
    path("setup/", setup, name="setup"),
]
api_patterns = [
    path("me/", api.MeView.as_view()),
    path("me/refill/", api.RefillView.as_view()),
    path("me/loss-limit/", api.LossLimitView.as_view()),
    path("me/time-out/", api.TimeOutView.as_view()),
]
backoffice_patterns = [
    page("site/", site_page, "accounts.change_branding", "site"),
    action("site/save/", save_site, "accounts.change_branding", "site_save"),
    form_page("site/notices/", notices.notices_page, "accounts.change_branding", "notices"),
    form_page("invitations/", invitations.invitation_page, INVITE, "invitations"),
    action("invitations/mail/", invitations.mail, INVITE, "invitations_mail"),
    action("invitations/withdraw/", invitations.withdraw, INVITE, "invitations_withdraw"),
    action("invitations/choose/", invitations.choose_who_signs_up, INVITE, "invitations_choose"),
]
