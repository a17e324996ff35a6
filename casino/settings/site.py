"""What an operator sets, read from the environment or a `.env` file: see docs/settings.md."""

import os
from pathlib import Path
from urllib.parse import urlsplit

import platformdirs

from casino.runtime import data_folder, url_settings
from casino.runtime import environment as env
from core import network_addresses

# A wheel has locale/, static/ and templates/ inside the package; a checkout has them beside it.
_PACKAGE = Path(__file__).resolve().parents[1]
_INSTALLED = (_PACKAGE / "templates").is_dir()
BASE_DIR = _PACKAGE if _INSTALLED else _PACKAGE.parent

if env.read("CASINO_RAW_ENV", env.on_or_off):
    env.reread_raw_values()
    os.environ["CASINO_RAW_ENV"] = "off"  # the processes that this one starts get the read values
if _env_file := env.read("CASINO_ENV_FILE", env.path_to):
    names_in_files = env.load_files(_env_file)
else:
    _usual_files = [Path.cwd() / ".env", BASE_DIR / ".env"]
    names_in_files = env.load_files(*filter(os.path.isfile, _usual_files))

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
# `accounts.services.installation` replaces these two with the database's, as each process starts.
TIME_ZONE = CASINO_TIME_ZONE or "UTC"
CASINO_MARK = ""

# Only compose.https.yaml uses it, to make CASINO_URL. A mistake in it is told by its own name.
env.read("CASINO_DOMAIN", url_settings.domain)
public_url = env.read("CASINO_URL", url_settings.site)
proxies = env.read("CASINO_TRUSTED_PROXIES", env.whole_number(0, 9), "0")
database = env.read("DATABASE_URL", url_settings.database)
redis_url = env.read("REDIS_URL", url_settings.redis)
smtp = env.read("EMAIL_URL", url_settings.smtp)
# A site that confirms addresses has no guests by default. With None, `Branding` decides.
CASINO_GUESTS = env.read("CASINO_GUESTS", env.on_or_off, "off" if smtp else "")

CASINO_URLS = (
    [public_url]
    if public_url
    else [f"http://{name}:{CASINO_PORT}" for name in network_addresses.reachable_at(CASINO_HOST)]
)
CASINO_URL = CASINO_URLS[0]
is_https = CASINO_URL.startswith("https:")
CASINO_FOLLOWS_THE_NETWORK = not public_url and network_addresses.is_every_address(CASINO_HOST)
hosts = [network_addresses.in_url(urlsplit(url).hostname or "") for url in CASINO_URLS]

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

CASINO_METRICS_TOKEN = env.read("CASINO_METRICS_TOKEN", env.secret_key)
CASINO_METRICS_DIR = CASINO_DATA_DIR / "metrics" / str(CASINO_PORT)
if CASINO_METRICS_TOKEN:
    CASINO_METRICS_DIR.mkdir(parents=True, exist_ok=True)
    os.environ["PROMETHEUS_MULTIPROC_DIR"] = str(CASINO_METRICS_DIR)
