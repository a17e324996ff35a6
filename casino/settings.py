"""All settings. What an operator can change comes from the environment: see docs/settings.md."""

import hashlib
import os
import socket
from pathlib import Path
from typing import Any
from urllib.parse import quote, urlsplit

import django_stubs_ext
import platformdirs

from casino.common import network_addresses
from casino.runtime import data_folder, env_file, logs, misspelt_settings, url_settings
from casino.runtime import environment as env

django_stubs_ext.monkeypatch()

# A wheel carries templates/ and static/ inside the package; a checkout has them beside it.
_PACKAGE = Path(__file__).resolve().parent
_INSTALLED = (_PACKAGE / "templates").is_dir()
BASE_DIR = _PACKAGE if _INSTALLED else _PACKAGE.parent

if env.read("CASINO_RAW_ENV", env.on_or_off):
    env_file.reread_raw_values()
    os.environ["CASINO_RAW_ENV"] = "off"  # the processes that this one starts get the read values
if _env_file := env.read("CASINO_ENV_FILE", env.path_to):
    _names_in_files = env_file.load(_env_file)
else:
    _usual_files = [Path.cwd() / ".env", BASE_DIR / ".env"]
    _names_in_files = env_file.load(*filter(os.path.isfile, _usual_files))

# The site

CASINO_HOST = env.read("CASINO_HOST", env.host, "127.0.0.1")
CASINO_PORT = env.read("CASINO_PORT", env.whole_number(1, 65535), "8000")
CASINO_API_RATE = env.read("CASINO_API_RATE", env.rate, "600/min")
CASINO_SIGNIN_RATE = env.read("CASINO_SIGNIN_RATE", env.rate, "600/5min")
CASINO_SIGNUP_RATE = env.read("CASINO_SIGNUP_RATE", env.rate, "300/5min")
CASINO_SIGNUP_CODE = env.read("CASINO_SIGNUP_CODE", str)
CASINO_AUDIT_EMAILS = env.read("CASINO_AUDIT_EMAILS", env.emails) or []
CASINO_AUDIT_TIME = env.read("CASINO_AUDIT_TIME", env.time_of_day, "03:00")
CASINO_LARGE_WIN_CENTS = env.read("CASINO_LARGE_WIN_CENTS", env.whole_number(1, 10**15), "50000")
CASINO_TIME_ZONE = env.read("CASINO_TIME_ZONE", env.time_zone)
CASINO_MACHINE_ZONE = env.zone_of_this_machine()
# `accounts.installation` replaces these two with the database's, as each process starts.
TIME_ZONE = CASINO_TIME_ZONE or "UTC"
CASINO_MARK = ""

_public_url = env.read("CASINO_URL", url_settings.site)
_proxies = env.read("CASINO_TRUSTED_PROXIES", env.whole_number(0, 9), "0")
_database = env.read("DATABASE_URL", url_settings.database)
_redis_url = env.read("REDIS_URL", url_settings.redis)
_smtp = env.read("EMAIL_URL", url_settings.smtp)
# A site with a sign-up code or confirmed addresses is private, until its operator says otherwise.
CASINO_GUESTS = env.read(
    "CASINO_GUESTS", env.on_or_off, "off" if CASINO_SIGNUP_CODE or _smtp else "on"
)

CASINO_URLS = (
    [_public_url]
    if _public_url
    else [f"http://{name}:{CASINO_PORT}" for name in network_addresses.reachable_at(CASINO_HOST)]
)
CASINO_URL = CASINO_URLS[0]
CASINO_FOLLOWS_THE_NETWORK = not _public_url and network_addresses.is_every_address(CASINO_HOST)
_hosts = [network_addresses.in_url(urlsplit(url).hostname or "") for url in CASINO_URLS]

_default_data_dir = platformdirs.user_data_path("casino") if _INSTALLED else BASE_DIR / "data"
CASINO_DATA_DIR = data_folder.prepare(
    env.read("CASINO_DATA_DIR", env.path_to, str(_default_data_dir))
)
CASINO_BACKUP_DIR = env.read(
    "CASINO_BACKUP_DIR", env.folder_or_off, str(CASINO_DATA_DIR / "backups")
)
SECRET_KEY = env.read("CASINO_SECRET_KEY", env.secret_key) or data_folder.key_or_candidate(
    CASINO_DATA_DIR / "secret.key"
)
CASINO_DEALING_KEY = env.read(
    "CASINO_DEALING_KEY", env.dealing_key
) or data_folder.key_or_candidate(CASINO_DATA_DIR / "dealing.key")

# Django

DEBUG = False
ROOT_URLCONF = "casino.urls"
WSGI_APPLICATION = "casino.wsgi.application"
USE_I18N = True
LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English")]

INSTALLED_APPS = [
    "casino",
    "accounts",
    "games",
    "games.audit",
    "games.coach",
    "games.jackpot",
    "games.sharing",
    "games.tournaments",
    "games.web",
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
    "casino.runtime.body_limit.middleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "casino.runtime.redirects.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "casino.player.guest_middleware.GuestMiddleware",
]

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [BASE_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "casino.player.returning_guest.context",
                "casino.player.site_identity.context",
            ],
        },
    },
]

STATIC_URL = "/static/"
STATICFILES_DIRS = [BASE_DIR / "static"]
STATIC_ROOT = CASINO_DATA_DIR / "static"
STORAGES = {"staticfiles": {"BACKEND": "casino.runtime.static_files.Storage"}}
WHITENOISE_USE_FINDERS = True

LOGGING = logs.config(SECRET_KEY)

# Storage

_default_database: dict[str, Any] = _database or {
    "ENGINE": "django.db.backends.sqlite3",
    "NAME": CASINO_DATA_DIR / "casino.sqlite3",
}
_default_database["CONN_MAX_AGE"] = 600
if _default_database["ENGINE"].endswith("sqlite3"):
    _default_database["ENGINE"] = "casino.common.queued_sqlite3"
    _default_database["OPTIONS"] = {
        # SQLite has no row locks: a transaction takes the write lock at once, or waits for it.
        "transaction_mode": "IMMEDIATE",
        "timeout": 20,
        "init_command": (
            # Without recursive triggers, INSERT OR REPLACE would slip past the no-delete guards.
            "PRAGMA journal_mode=WAL; PRAGMA recursive_triggers=ON; "
            # A hand that is answered is on the disk, in any build of SQLite and on a Mac too.
            "PRAGMA synchronous=FULL; PRAGMA fullfsync=ON"
        ),
    }
    data_folder.make_private(
        *(Path(f"{_default_database['NAME']}{ending}") for ending in ("", "-wal", "-shm"))
    )
else:
    _usual = {"connect_timeout": 5, "tcp_user_timeout": 10_000, "application_name": "casino"}
    _default_database["OPTIONS"] = _usual | _default_database.get("OPTIONS", {})
    # A cursor that outlives its transaction would be lost behind a pooler such as PgBouncer.
    _default_database["DISABLE_SERVER_SIDE_CURSORS"] = True
DATABASES = {"default": _default_database}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

_folder_cache = {
    "BACKEND": "casino.runtime.caches.FolderCache",
    "LOCATION": str(CASINO_DATA_DIR / "cache"),
}
# Another application may use the same Redis, and so may a casino with another database.
_redis_prefix = f"casino-{hashlib.sha256(os.fsencode(_default_database['NAME'])).hexdigest()[:8]}"
_redis_cache = {
    "KEY_PREFIX": _redis_prefix,
    "BACKEND": "casino.runtime.caches.RedisCache",
    "LOCATION": _redis_url,
    "OPTIONS": {"socket_connect_timeout": 1, "socket_timeout": 1},
}
CACHES = {"default": _redis_cache if _redis_url else _folder_cache, "folder": _folder_cache}

# Security

ALLOWED_HOSTS = list(dict.fromkeys(_hosts + network_addresses.LOOPBACK_NAMES))
DATA_UPLOAD_MAX_MEMORY_SIZE = 64 * 1024
CSRF_TRUSTED_ORIGINS = CASINO_URLS
CSRF_FAILURE_VIEW = "casino.runtime.public_address.csrf_failure_page"
if _public_url:
    MIDDLEWARE.insert(0, "casino.runtime.public_address.middleware")
    SECURE_SSL_HOST = urlsplit(_public_url).netloc
if CASINO_FOLLOWS_THE_NETWORK:
    MIDDLEWARE.insert(0, "casino.runtime.public_address.follow_the_network")
_https = CASINO_URL.startswith("https:")
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = _https
SECURE_REDIRECT_EXEMPT = ["^healthz$"]
SECURE_HSTS_SECONDS = 365 * 24 * 3600 if _https else 0
# These ask for HSTS on subdomains and in browsers' preload lists, which is for the domain's owner.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https") if _proxies or _https else None
if _https:
    MIDDLEWARE.insert(0, "casino.runtime.redirects.assume_https")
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

# Accounts

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "lobby"

ACCOUNT_ADAPTER = "accounts.allauth_adapters.AccountAdapter"
ACCOUNT_FORMS = {
    "signup": "casino.player.sign_up.SignupForm",
    "add_email": "accounts.email_addresses.AddEmailForm",
    "login": "accounts.forms.LoginForm",
    "reset_password": "accounts.forms.ResetPasswordForm",
}
ACCOUNT_LOGIN_METHODS = {"username", "email"}
ACCOUNT_SIGNUP_FIELDS = ["username*", "email*", "password1*"]
ACCOUNT_EMAIL_VERIFICATION = "mandatory" if _smtp else "optional"
ACCOUNT_PREVENT_ENUMERATION = bool(_smtp)
ACCOUNT_LOGIN_ON_EMAIL_CONFIRMATION = True
ACCOUNT_CHANGE_EMAIL = True
ACCOUNT_REAUTHENTICATION_REQUIRED = True
ACCOUNT_REAUTHENTICATION_METHODS = {"password", "mfa"}
ACCOUNT_EMAIL_NOTIFICATIONS = True
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_DEFAULT_HTTP_PROTOCOL = "https" if _https else "http"
_forms_sent, _mails_asked_for = (
    [f"{rate[0]}/{rate[1]}s/ip"] if rate else []
    for rate in (CASINO_SIGNIN_RATE, CASINO_SIGNUP_RATE)
)
# A whole room may share one IP address. This lets each of 100 people slip twice, and no more.
_wrong_guesses = ["250/h/ip", "1000/d/ip"]
ACCOUNT_RATE_LIMITS = {
    "login_failed": ",".join([*(_wrong_guesses if CASINO_SIGNIN_RATE else []), "5/5m/key"]),
    "wrong_code": ",".join(_wrong_guesses if CASINO_SIGNUP_RATE else []),
    **dict.fromkeys(("login", "signup", "reset_password_from_key"), ",".join(_forms_sent)),
    **dict.fromkeys(("signup_accepted", "guest"), ",".join(_mails_asked_for)),
    "signup_mail": "5/5m/key",
    "reset_password": ",".join([*_mails_asked_for, "5/m/key"]),
}
ALLAUTH_TRUSTED_PROXY_COUNT = _proxies
MFA_ADAPTER = "accounts.allauth_adapters.MFAAdapter"
MFA_FORMS = {"activate_totp": "accounts.forms.ActivateTOTPForm"}
MFA_ALLOW_UNVERIFIED_EMAIL = True  # ActivateTOTPForm asks for a confirmed address instead
MFA_TOTP_TOLERANCE = 1  # for a code typed just as it changes

# Mail

_sender = env.read("CASINO_FROM_EMAIL", env.email) or url_settings.default_sender(
    _hosts[0], _smtp["EMAIL_HOST_USER"] if _smtp else None
)
DEFAULT_FROM_EMAIL = _sender or f"casino@{socket.gethostname().lower()}"
EMAIL_TIMEOUT = 15
EMAIL_BACKEND = "casino.runtime.mail_folder.FolderBackend"
if _smtp:
    globals().update(_smtp)

# The API

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "casino.api.authentication.TokenAuthentication",
        "casino.api.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_THROTTLE_CLASSES": ["casino.api.throttling.PlayerThrottle"],
    "DEFAULT_PARSER_CLASSES": ["casino.api.json_only.JSONParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_CONTENT_NEGOTIATION_CLASS": "casino.api.json_only.AlwaysJSON",
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "NUM_PROXIES": _proxies,
    "EXCEPTION_HANDLER": "casino.api.problems.handle",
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
    "POSTPROCESSING_HOOKS": ["casino.api.schema.add_problems"],
}

# The solver

# NumPy would spread its sums over every core, and take them from the bets.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

# Celery

CASINO_QUEUE_FILE = None if _redis_url else CASINO_DATA_DIR / "queue.sqlite3"
CELERY_BROKER_URL = _redis_url or f"sqla+sqlite:///{quote(str(CASINO_QUEUE_FILE))}"
CELERY_TASK_DEFAULT_QUEUE = "casino"
CELERY_BROKER_TRANSPORT_OPTIONS = {"global_keyprefix": f"{_redis_prefix}:"} if _redis_url else {}
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_TASK_IGNORE_RESULT = True
CELERY_WORKER_PREFETCH_MULTIPLIER = 1
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
CELERY_WORKER_REDIRECT_STDOUTS = False
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_BEAT_SCHEDULER = "casino.runtime.beat:SteadyScheduler"
# Beat only says "look for work". What is due is decided from the database, so nothing is missed.
CELERY_BEAT_SCHEDULE = {
    "backup": {"task": "casino.tasks.back_up_if_due", "schedule": 30, "options": {"expires": 60}},
    "audit": {
        "task": "games.audit.tasks.look_for_work",
        "schedule": 10,
        "options": {"expires": 60},
    },
    "abandoned": {
        "task": "games.coach.tasks.finish_abandoned_hands",
        "schedule": 30,
        "options": {"expires": 60},
    },
    "mail": {"task": "casino.tasks.send_stranded_mail", "schedule": 60, "options": {"expires": 60}},
    "forget": {"task": "casino.tasks.forget_what_has_expired", "schedule": 3600},
    "guests": {"task": "casino.tasks.close_expired_guests", "schedule": 3600},
    "coach": {"task": "games.coach.tasks.grade_hands", "schedule": 20, "options": {"expires": 60}},
    # Its message soon expires, so that cards never pile up in front of mail or an audit.
    "cards": {"task": "casino.tasks.make_strategy_cards", "schedule": 4, "options": {"expires": 4}},
}
if CASINO_QUEUE_FILE:
    CELERY_BEAT_SCHEDULE["sweep"] = {"task": "casino.tasks.sweep_queue", "schedule": 600}

# Metrics

CASINO_METRICS_TOKEN = env.read("CASINO_METRICS_TOKEN", env.secret_key)
CASINO_METRICS_DIR = CASINO_DATA_DIR / "metrics" / str(CASINO_PORT)
if CASINO_METRICS_TOKEN:
    CASINO_METRICS_DIR.mkdir(parents=True, exist_ok=True)
    os.environ["PROMETHEUS_MULTIPROC_DIR"] = str(CASINO_METRICS_DIR)
    MIDDLEWARE.insert(0, "casino.runtime.metrics.middleware")

# What the commands warn of as they start

CASINO_WARNINGS = misspelt_settings.check(_names_in_files)
if _smtp and not _sender:
    CASINO_WARNINGS.append(
        f"Mail is sent from {DEFAULT_FROM_EMAIL}, which your mail server may refuse. "
        "Set CASINO_FROM_EMAIL."
    )
