"""The page on which anyone, signed in or not, chooses a language."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import translation
from django.views.decorators.cache import never_cache

from accounts import languages
from accounts.access import next_page
from accounts.services import profile


@never_cache
def choose(request: HttpRequest) -> HttpResponse:
    offered, wanted = languages.offered(), request.POST.get("language")
    of_the_browser = translation.get_language_from_request(request)
    if wanted is not None and wanted in ("", *offered):
        languages.choose_in(request, wanted)
        if request.user.pk:
            profile.set_language(request.user.pk, wanted, of_the_browser)
        return redirect(next_page(request))
    context = {
        "offered": offered,
        "chosen": languages.chosen_in(request),
        "of_the_browser": offered[of_the_browser],
        "going_to": next_page(request),
        "is_not_offered": wanted is not None,
    }
    return render(request, "accounts/language.html", context)
