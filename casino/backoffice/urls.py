"""Every address of the back office, with the permission that it needs.

`role_permissions` says which role has which.
"""

from functools import partial
from typing import Any

from django.urls import URLPattern, include, path
from django.views.generic import RedirectView

from casino.backoffice import (
    audits,
    dashboard,
    events,
    hands,
    jackpot,
    pay_tables,
    payouts,
    players,
    reviews,
    site_settings,
    tournaments,
    transfers,
)
from casino.backoffice.access import action, form_page, page, sign_in_or_explain
from casino.backoffice.player_forms import PLAYER_FORMS
from casino.backoffice.record_list import RecordList

app_name = "backoffice"

READ_PLAYERS, READ_HANDS = "accounts.view_user", "games.view_hand"
READ_AUDITS, RUN_AUDITS = "audit.view_report", "audit.add_report"
READ_GAMES, CHANGE_GAMES = "games.view_game", "games.change_game"
READ_TOURNAMENTS, HOST = "tournaments.view_tournament", "tournaments.change_tournament"


def _list_and_download(view: type[RecordList[Any]], permission: str) -> list[URLPattern]:
    return [
        page("", view.as_view(), permission, view.name),
        page("csv/", view.as_view(as_csv=True), permission, f"{view.name}_csv"),
    ]


_players = [
    *_list_and_download(players.PlayerList, READ_PLAYERS),
    page("<int:player_id>/change/", players.player_detail, READ_PLAYERS, "player"),
    *(
        action(
            f"<int:player_id>/{form.name}/",
            partial(players.carry_out, form_class=form),
            form.permission,
            f"player_{form.name}",
        )
        for form in PLAYER_FORMS
    ),
]
_hands = [
    *_list_and_download(hands.HandList, READ_HANDS),
    page("<uuid:hand_id>/change/", hands.hand_page, READ_HANDS, "hand"),
]
_pay_tables = [
    page("", pay_tables.games_page, READ_GAMES, "games"),
    page("<slug:slug>/change/", pay_tables.draft_page, READ_GAMES, "draft"),
    action("<slug:slug>/publish/", pay_tables.publish, CHANGE_GAMES, "publish"),
    action("<slug:slug>/open/", pay_tables.open_or_close, CHANGE_GAMES, "open_or_close"),
]
_audits = [
    *_list_and_download(audits.ReportList, READ_AUDITS),
    action("today/", audits.audit_today, RUN_AUDITS, "audit_today"),
    page("<int:report_id>/change/", audits.report_page, READ_AUDITS, "report"),
    page("<int:report_id>/mail/", audits.show_mail, READ_AUDITS, "audit_mail"),
    page("<int:report_id>/csv/", audits.download_figures, READ_AUDITS, "audit_csv"),
    action("<int:report_id>/recheck/", audits.recheck, RUN_AUDITS, "audit_recheck"),
    action("<int:report_id>/send/", audits.send_again, RUN_AUDITS, "audit_send"),
]
_tournaments = [
    page("", tournaments.list_page, READ_TOURNAMENTS, "tournaments"),
    form_page("new/", tournaments.new, HOST, "new_tournament"),
    page("<slug:code>/change/", tournaments.host_page, READ_TOURNAMENTS, "tournament"),
    page("<slug:code>/csv/", tournaments.download, READ_TOURNAMENTS, "tournament_csv"),
    action("<slug:code>/address/", tournaments.choose_address, HOST, "tournament_address"),
    *(
        action(f"<slug:code>/{name}/", getattr(tournaments, name), HOST, f"tournament_{name}")
        for name in ("start", "extend", "end", "remove", "confirm")
    ),
]
_transfers = _list_and_download(transfers.TransferList, "accounts.view_transfer")
_events = _list_and_download(events.EventList, "accounts.view_event")

urlpatterns = [
    page("", dashboard.index, (), "index"),  # any operator may ask, and it chooses their page
    path("login/", sign_in_or_explain, name="login"),
    path("logout/", RedirectView.as_view(pattern_name="account_logout"), name="logout"),
    page("payouts/", payouts.review, "payouts.view_total", "payouts"),
    page("payouts/csv/", payouts.download, "payouts.view_total", "payouts_csv"),
    page("jackpot/", jackpot.page, READ_GAMES, "jackpot"),
    action("jackpot/publish/", jackpot.publish, CHANGE_GAMES, "jackpot_publish"),
    action("jackpot/open/", jackpot.open_or_close, CHANGE_GAMES, "jackpot_open_or_close"),
    page("site/", site_settings.page, "accounts.change_branding", "site"),
    action("site/save/", site_settings.save, "accounts.change_branding", "site_save"),
    page("reviews/", reviews.queue, READ_AUDITS, "reviews"),
    action("reviews/mark/", reviews.mark, "audit.add_review", "reviews_mark"),
    path("tournaments/", include(_tournaments)),
    path("accounts/user/", include(_players)),
    path("accounts/transfer/", include(_transfers)),
    path("accounts/event/", include(_events)),
    path("games/hand/", include(_hands)),
    path("games/game/", include(_pay_tables)),
    path("audit/report/", include(_audits)),
]
