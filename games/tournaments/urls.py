"""The addresses of a tournament, for its entrants and for its host."""

from django.urls import path

from accounts.backoffice.access import action, form_page, page
from games.tournaments import api, backoffice, views

READ, HOST = "tournaments.view_tournament", "tournaments.change_tournament"
_ONE = "tournaments/<slug:code>"

urlpatterns = [
    path("t/<slug:code>/", views.tournament_page, name="tournament"),
    path("t/<slug:code>/board/", views.big_screen, name="tournament_board"),
]
api_patterns = [
    path(f"{_ONE}/", api.TournamentView.as_view()),
    path(f"{_ONE}/entries/", api.EntriesView.as_view()),
    path(f"{_ONE}/leave/", api.LeaveView.as_view()),
]
backoffice_patterns = [
    page("tournaments/", backoffice.tournament_list, READ, "tournaments"),
    form_page("tournaments/new/", backoffice.new_tournament, HOST, "new_tournament"),
    page(f"{_ONE}/change/", backoffice.host_page, READ, "tournament"),
    page(f"{_ONE}/csv/", backoffice.standings_csv, READ, "tournament_csv"),
    action(f"{_ONE}/address/", backoffice.choose_address, HOST, "tournament_address"),
    action(f"{_ONE}/start/", backoffice.start, HOST, "tournament_start"),
    action(f"{_ONE}/list/", backoffice.set_listed, HOST, "tournament_list"),
    action(f"{_ONE}/stop-repeating/", backoffice.stop_repeating, HOST, "tournament_stop_repeating"),
    action(f"{_ONE}/extend/", backoffice.extend, HOST, "tournament_extend"),
    action(f"{_ONE}/end/", backoffice.end, HOST, "tournament_end"),
    action(f"{_ONE}/remove/", backoffice.remove, HOST, "tournament_remove"),
    action(f"{_ONE}/confirm/", backoffice.confirm, HOST, "tournament_confirm"),
]
