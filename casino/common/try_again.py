"""Having a page that is not ready ask for itself again."""

from django.http import HttpRequest, HttpResponse

WAIT_SECONDS = 3


def try_again_soon(request: HttpRequest, response: HttpResponse) -> HttpResponse:
    # The address is spelled out, or a browser whose address has a fragment would only scroll to it.
    response["Refresh"] = f"{WAIT_SECONDS}; url={request.get_full_path()}"
    return response
