"""Django's settings for apps, requests, templates, static files, security and the API."""

from urllib.parse import urlsplit

from casino import __version__
from casino.runtime import logs
from casino.settings import site
from core import network_addresses

CASINO_VERSION = __version__
DEBUG = False
ROOT_URLCONF = "casino.urls"
WSGI_APPLICATION = "casino.wsgi.application"

INSTALLED_APPS = [
    "casino",
    "core",
    "accounts",
    "games",
    "games.audit",
    "games.club",
    "games.coach",
    "games.jackpot",
    "games.monthly",
    "games.my_machines",
    "games.payouts",
    "games.questions",
    "games.sharing",
    "games.tables",
    "games.tournaments",
    # The back office uses none of this app, but released databases and backups have its table.
    "django.contrib.admin.apps.SimpleAdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "allauth",
    "allauth.account",
    "allauth.mfa",
    "allauth.usersessions",
    "rest_framework",
    "drf_spectacular",
    "drf_spectacular_sidecar",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "csp.middleware.CSPMiddleware",
    "accounts.languages.LanguageMiddleware",
    "casino.middleware.limit_body_size",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "casino.middleware.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "accounts.middleware.GuestMiddleware",
    "accounts.middleware.FormRateMiddleware",
]

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [site.BASE_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "accounts.context_processors.returning_guest",
                "accounts.context_processors.site",
            ],
        },
    },
]

STATIC_URL = "/static/"
STATICFILES_DIRS = [site.BASE_DIR / "static"]
STATIC_ROOT = site.CASINO_DATA_DIR / "static"
STORAGES = {"staticfiles": {"BACKEND": "casino.runtime.static_files.Storage"}}
WHITENOISE_USE_FINDERS = True

LOGGING = logs.config(site.SECRET_KEY)

# Security

ALLOWED_HOSTS = list(dict.fromkeys(site.hosts + network_addresses.LOOPBACK_NAMES))
DATA_UPLOAD_MAX_MEMORY_SIZE = 1024 * 1024  # `casino.middleware` allows most forms far less
CSRF_TRUSTED_ORIGINS = site.CASINO_URLS
CSRF_FAILURE_VIEW = "casino.views.csrf_failure"
if site.public_url:
    MIDDLEWARE.insert(0, "casino.middleware.use_the_public_url")
    SECURE_SSL_HOST = urlsplit(site.public_url).netloc
if site.CASINO_FOLLOWS_THE_NETWORK:
    MIDDLEWARE.insert(0, "casino.middleware.follow_the_network")
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = site.is_https
SECURE_REDIRECT_EXEMPT = ["^healthz$"]
SECURE_HSTS_SECONDS = 365 * 24 * 3600 if site.is_https else 0
# These ask for HSTS on subdomains and in browsers' preload lists, which is for the domain's owner.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
SECURE_PROXY_SSL_HEADER = (
    ("HTTP_X_FORWARDED_PROTO", "https") if site.proxies or site.is_https else None
)
if site.is_https:
    MIDDLEWARE.insert(0, "casino.middleware.assume_https")
else:
    # Browsers ignore this header over plain HTTP, and say so on every page.
    SECURE_CROSS_ORIGIN_OPENER_POLICY = None

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "img-src": ["'self'", "data:"],
        "base-uri": ["'none'"],
        "object-src": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
    }
}

# Metrics

if site.CASINO_METRICS_TOKEN:
    MIDDLEWARE.insert(0, "casino.runtime.metrics.middleware")

# The API

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "accounts.authentication.TokenAuthentication",
        "accounts.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_THROTTLE_CLASSES": ["core.api.PlayerThrottle"],
    "DEFAULT_PARSER_CLASSES": ["core.api.JSONParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_CONTENT_NEGOTIATION_CLASS": "core.api.AlwaysJSON",
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "NUM_PROXIES": site.proxies,
    "EXCEPTION_HANDLER": "casino.api.exception_handler",
}

SPECTACULAR_SETTINGS = {
    "TITLE": "Casino API",
    "VERSION": "1",
    "DESCRIPTION": (
        "Money is whole cents. A script sends a [personal token](/account/tokens/) as "
        "`Authorization: Bearer`. A browser uses its session cookie, and `X-CSRFToken` for a POST. "
        "After a 503, send the very same request again."
    ),
    "SERVE_INCLUDE_SCHEMA": False,
    "SERVE_AUTHENTICATION": [],
    "SWAGGER_UI_DIST": "SIDECAR",
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "POSTPROCESSING_HOOKS": ["casino.api.add_problems"],
}
