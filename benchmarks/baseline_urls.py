from django.urls import path
from rest_framework.authentication import SessionAuthentication
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from casino import urls


class Constant(APIView):
    is_play = True  # so that it reaches a thread as a bet does
    authentication_classes = [SessionAuthentication]

    def get(self, request: Request) -> Response:
        return Response({"answer": 42})


urlpatterns = [path("baseline/", Constant.as_view()), *urls.urlpatterns]
