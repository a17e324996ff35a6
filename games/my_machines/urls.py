"""The addresses of a player's machines."""

from django.urls import path

from games.my_machines import api, views

urlpatterns = [
    path("my-machines/", views.machines, name="my_machines"),
    path("my-machines/compare/", views.compare, name="compare_machines"),
    path("my-machines/<int:machine_id>/", views.one_machine, name="my_machine"),
    path("my-machines/<int:machine_id>/remove/", views.remove, name="remove_machine"),
]

api_patterns = [
    path("me/machines/", api.MachinesView.as_view()),
    path("me/machines/<int:machine_id>/remove/", api.RemoveMachineView.as_view()),
]
