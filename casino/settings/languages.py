"""The languages that players may read: English, and each that has a catalogue."""

from django.utils.translation import to_language

from casino.settings import site

LANGUAGE_CODE = "en"
# An operator's own catalogues come first, so they can correct ours or add a language.
LOCALE_PATHS = [site.CASINO_DATA_DIR / "locale", site.BASE_DIR / "locale"]
# Nothing sets this. By its usual name, another Django site on the same host could.
LANGUAGE_COOKIE_NAME = "casino-unused"
FORMAT_MODULE_PATH = "casino.formats"

_translated = {
    to_language(catalogue.parents[1].name)
    for folder in LOCALE_PATHS
    for catalogue in folder.glob("*/LC_MESSAGES/django.mo")
}
LANGUAGES = [(code, code) for code in sorted({LANGUAGE_CODE, *_translated})]
