from django.http import HttpResponsePermanentRedirect
from django.middleware import common


class KeepTheMethod(HttpResponsePermanentRedirect):
    status_code = 308


class CommonMiddleware(common.CommonMiddleware):
    """After Django's 301, a POST that lacks its final slash would come back as a GET."""

    response_redirect_class = KeepTheMethod
