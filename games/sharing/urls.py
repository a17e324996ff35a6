"""The addresses of shared hands."""

from django.urls import path

from games.sharing import api, views

urlpatterns = [
    path("hands/<uuid:hand_id>/share/", views.share_or_unshare, name="share"),
    path("h/<slug:token>/", views.shared_hand_page, name="shared_hand"),
    path("h/<slug:token>/deal.png", views.preview_image, name="shared_preview"),
]
api_patterns = [path("shared/<slug:token>/advice/", api.SharedAdviceView.as_view())]
