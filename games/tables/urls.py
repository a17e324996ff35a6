"""The addresses of shared tables."""

from django.urls import path

from accounts.backoffice.access import page
from games.tables import api, backoffice, views

_ONE = "tables/<slug:code>"

urlpatterns = [
    path("table/", views.new_table, name="new_table"),
    path("table/<slug:code>/", views.table_page, name="table"),
]

api_patterns = [
    path("tables/", api.OpenView.as_view()),
    path(f"{_ONE}/", api.TableView.as_view()),
    path(f"{_ONE}/events/", api.EventsView.as_view()),
    path(f"{_ONE}/seats/", api.SeatsView.as_view()),
    path(f"{_ONE}/leave/", api.LeaveView.as_view()),
    path(f"{_ONE}/antes/", api.AntesView.as_view()),
    path(f"{_ONE}/antes/withdraw/", api.WithdrawView.as_view()),
    path(f"{_ONE}/seeds/", api.SeedsView.as_view()),
    path(f"{_ONE}/reactions/", api.ReactionsView.as_view()),
    path(f"{_ONE}/send-away/", api.SendAwayView.as_view()),
    path(f"{_ONE}/listing/", api.ListingView.as_view()),
]

backoffice_patterns = [
    page("tables/round/<int:round_id>/", backoffice.round_page, "games.view_hand", "round"),
]
