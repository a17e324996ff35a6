from django.urls import path

from casino.player import (
    api,
    guest_page,
    guest_sign_up,
    pages,
    personal_data,
    site_identity,
    statement,
    tournament_page,
)

urlpatterns = [
    path("guest/", guest_page.page, name="guest"),
    path("guest/forget/", guest_page.forget, name="forget_guest"),
    path("t/<slug:code>/", tournament_page.page, name="tournament"),
    path("accounts/signup/", guest_sign_up.sign_up, name="account_signup"),
    path("manifest.webmanifest", site_identity.manifest, name="manifest"),
    path("logo/<slug:digest>/<int:pixels>.png", site_identity.logo, name="logo"),
    path("account/", pages.account, name="account"),
    path("account/refill/", pages.refill, name="refill"),
    path("account/statement/", statement.page, name="statement"),
    path("account/statement.csv", statement.download, name="statement_csv"),
    path("account/limits/", pages.limits_page, name="limits"),
    path("account/tokens/", pages.token_list, name="tokens"),
    path("account/tokens/new/", pages.new_token, name="new_token"),
    path("account/data.json", personal_data.download_all, name="personal_data"),
    path("account/close/", pages.close, name="close_account"),
    path("api/v1/me/", api.MeView.as_view()),
    path("api/v1/me/refill/", api.RefillView.as_view()),
    path("api/v1/me/loss-limit/", api.LossLimitView.as_view()),
    path("api/v1/me/time-out/", api.TimeOutView.as_view()),
]
