"""Settings as people type them: each works, or stops the start with its cause."""

import os
import subprocess
import sys

import pytest
from aiosmtpd.smtp import AuthResult
from django.contrib.staticfiles.utils import matches_patterns
from django.core.exceptions import ImproperlyConfigured

from casino.runtime import environment, misspelt_settings, static_files, url_settings
from tests.support import services
from tests.support.site import ROOT, casino
from tests.support.site import environment as process_environment


@pytest.fixture
def read_env(tmp_path, monkeypatch):
    def read(*lines):
        monkeypatch.setattr(os, "environ", {"C": "from the environment"})
        (tmp_path / ".env").write_bytes("\r\n".join(lines).encode("utf-8-sig"))
        environment.load_files(tmp_path / ".env")
        return os.environ

    return read


def test_an_env_file_is_read_as_people_save_it(read_env):
    lines = ["# a note", 'export A = "two words"', "", "b=pass#word # why", "C=file", "D=  # none"]
    assert read_env(*lines, "E=$HOME ${A}") == {
        **{"A": "two words", "B": "pass#word", "C": "from the environment"},
        **{"D": "", "E": "$HOME ${A}"},
    }


def test_the_last_line_with_a_name_wins_in_any_letter_case(read_env):
    lines = "CASINO_SIGNUP_CODE=", "casino_signup_code=old", "CASINO_SIGNUP_CODE=club"
    assert read_env(*lines)["CASINO_SIGNUP_CODE"] == "club"


@pytest.mark.parametrize("quote", ["", "'", '"'])
@pytest.mark.parametrize("value", [r"C:\new\table", r"\\server\share", "D:\\"])
def test_a_backslash_means_itself(read_env, quote, value):
    assert read_env(f"A={quote}{value}{quote}")["A"] == value


def test_a_value_in_one_kind_of_quotes_may_hold_the_other(read_env):
    values = read_env("""A='"Casino" <casino@example.org>'""", """B="it's" # why""")
    assert (values["A"], values["B"]) == ('"Casino" <casino@example.org>', "it's")


@pytest.mark.parametrize("line", ["just words", "NAME", "=value", 'A="open', "A-B=1", "A='it's'"])
def test_a_line_that_cannot_be_read_is_named(read_env, line):
    with pytest.raises(ImproperlyConfigured, match="line 3: expected NAME=value"):
        read_env("GOOD=1", "", line, 'LATER=closed"')


@pytest.mark.slow
def test_a_near_miss_stops_the_start_and_another_unknown_name_gets_a_warning(tmp_path):
    (tmp_path / "settings").write_text("CASINO_SIGN_UP_CODE=club\n")
    done = casino(tmp_path, "serve", CASINO_ENV_FILE=str(tmp_path / "settings"))
    assert (done.returncode, "Is it CASINO_SIGNUP_CODE?" in done.stderr) == (2, True)
    done = casino(tmp_path, "check", CASINO_COLOUR="red", CASINO_TOKEN="x")
    (warning,) = done.stderr.splitlines()
    assert warning.startswith("Warning: CASINO_COLOUR")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        *((name, "CASINO_SIGNUP_CODE") for name in ("casino_signup_code", "CASINO_SIGNUPCODE")),
        *((name, "CASINO_SIGNUP_CODE") for name in ("CASNIO_SIGNUP_CODE", "CASINO_CODE")),
        *((name, "CASINO_SIGNUP_CODE") for name in ("SIGNUP_CODE", "CASINO_SINGUP_CODE")),
        *((name, "CASINO_SIGNUP_CODE") for name in ("CASINO_SIGNUP", "CASINO_INVITE_CODE")),
        ("CASINO_ALLOW_GUESTS", "CASINO_GUESTS"),
        ("CASINO_DATA_FOLDER", "CASINO_DATA_DIR"),
        ("CASINO_DB_URL", "DATABASE_URL"),
        ("CASINO_GUEST", "CASINO_GUESTS"),
        ("CASINO_TIMEZONE", "CASINO_TIME_ZONE"),
        ("CASINO_BACKUPS_DIR", "CASINO_BACKUP_DIR"),
        ("CASINO_DATABASE_URL", "DATABASE_URL"),
        ("EMAIL_ULR", "EMAIL_URL"),
    ],
)
def test_near_misses_name_the_setting(monkeypatch, typed, meant):
    monkeypatch.setattr(os, "environ", {typed: "x"})
    with pytest.raises(ImproperlyConfigured, match=f"{typed} is no setting. Is it {meant}"):
        misspelt_settings.check({typed})


def test_other_programs_names_do_not_stop_the_start(monkeypatch):
    theirs = ("PORT", "HOST", "SECRET_KEY", "EMAIL", "REDIS_HOST", "DATABASE_USER", "CASING", "_")
    of_kubernetes = ("CASINO_PORT_8000_TCP", "CASINO_SERVICE_HOST", "CASINO_SERVICE_PORT")
    monkeypatch.setattr(os, "environ", dict.fromkeys(theirs + of_kubernetes, "x"))
    assert len(misspelt_settings.check(set())) == len(of_kubernetes)


def test_another_programs_domain_may_share_the_env_file(monkeypatch):
    monkeypatch.setattr(os, "environ", {"DOMAIN": "example.org"})
    assert misspelt_settings.check({"DOMAIN"}) == []


@pytest.mark.parametrize("typed", ["https://a.example", "a.example/", "a.example, b.example"])
def test_a_domain_is_one_name_alone(typed):
    with pytest.raises(ValueError, match="must be one name"):
        url_settings.domain(typed)


URLS = {
    url_settings.smtp: "smtp+tls://me:{}@host:587",
    url_settings.database: "postgres://me:{}@host:5432/casino",
    url_settings.redis: "redis://:{}@host:6379/0",
}


@pytest.mark.parametrize("read", URLS)
@pytest.mark.parametrize(
    "password", ["#pw", "/pw", "?pw", "p#w", "p/w", "p?w", "12/3", "12?a=b", "p@s/s", "p[w"]
)
def test_a_password_that_cuts_its_url_short_is_refused_with_the_cure(read, password):
    with pytest.raises(ValueError, match="percent-encoding"):
        read(URLS[read].format(password))


def test_an_encoded_password_and_an_at_sign_elsewhere_are_read():
    assert url_settings.smtp("smtp://me@x.org:%23p%2F@host")["EMAIL_HOST_PASSWORD"] == "#p/"
    assert url_settings.database("postgres:///db?user=me@corp")["OPTIONS"] == {"user": "me@corp"}
    assert url_settings.redis("redis://:a;b,c@host/0") == "redis://:a%3Bb%2Cc@host/0"


@pytest.mark.parametrize(
    ("typed", "port", "tls"),
    [
        ("smtps://host:465", 465, "EMAIL_USE_SSL"),
        ("smtp+tls://host:465", 465, "EMAIL_USE_SSL"),
        ("SMTP+SSL://host", 465, "EMAIL_USE_SSL"),
        ("smtps://host", 587, "EMAIL_USE_TLS"),
        ("smtps://host:587", 587, "EMAIL_USE_TLS"),
        ("smtp://host:587?tls=True", 587, "EMAIL_USE_TLS"),
        ("smtp://host?ssl=true", 465, "EMAIL_USE_SSL"),
    ],
)
def test_port_465_speaks_tls_from_the_start(typed, port, tls):
    config = url_settings.smtp(typed)
    assert (config["EMAIL_PORT"], [name for name in config if "_USE_" in name]) == (port, [tls])


@pytest.mark.filterwarnings("ignore:Requiring AUTH while not requiring TLS")
def test_an_smtp_password_that_could_never_be_sent_is_refused():
    with pytest.raises(ValueError, match="in ASCII"):
        url_settings.smtp("smtp+tls://me:caf%C3%A9@host")


@pytest.mark.slow
@pytest.mark.parametrize("scheme", ["smtp+tls", "smtp+ssl"])
def test_mail_signs_in_over_tls_and_is_from_that_user(tmp_path, scheme):
    def sign_in(server, session, envelope, mechanism, given):
        is_right = (given.login, given.password) == (b"club@example.org", b"#p/w?")
        return AuthResult(success=is_right, handled=False)

    certificate = services.Certificate(tmp_path)
    tls = (
        {"tls_context": certificate.server_context(), "require_starttls": True}
        if scheme == "smtp+tls"
        else {"ssl_context": certificate.server_context(), "auth_require_tls": False}
    )
    with services.SMTPServer(authenticator=sign_in, auth_required=True, **tls) as smtp:
        url = f"{scheme}://club%40example.org:%23p%2Fw%3F@127.0.0.1:{smtp.port}"
        send = tmp_path, "sendtestemail", "you@example.org"
        assert "CERTIFICATE_VERIFY_FAILED" in casino(*send, EMAIL_URL=url).stderr
        done = casino(*send, EMAIL_URL=url, SSL_CERT_FILE=str(certificate.authority))
    assert (done.stderr, [mail["From"] for mail in smtp.mails]) == ("", ["club@example.org"])


@pytest.mark.parametrize("option", ["timeout=3", "tls", "tls=false", "tls=1&ssl=1", "starttls=1"])
def test_a_mail_option_that_is_not_understood_is_refused(option):
    with pytest.raises(ValueError, match=r"not understood|Choose one"):
        url_settings.smtp(f"smtp://me:secret@host?{option}")


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore:Requiring AUTH while not requiring TLS")
@pytest.mark.parametrize("offers_tls", [True, False])
def test_a_password_goes_to_another_machine_only_over_tls(tmp_path, offers_tls):
    def sign_in(server, session, *_):
        was_encrypted.append(bool(session.ssl))
        return AuthResult(success=True)

    host = "0x7f000001"  # which leads to this machine, though the site takes it for a name
    was_encrypted, certificate = [], services.Certificate(tmp_path, host)
    tls = {"tls_context": certificate.server_context()} if offers_tls else {}
    with services.SMTPServer(authenticator=sign_in, auth_require_tls=False, **tls) as smtp:
        settings = {"EMAIL_URL": f"smtp://me:secret@{host}:{smtp.port}"}
        settings["SSL_CERT_FILE"] = str(certificate.authority)
        casino(tmp_path, "sendtestemail", "you@example.org", **settings)
    assert (was_encrypted, len(smtp.mails)) == (([True], 1) if offers_tls else ([], 0))
    assert "EMAIL_USE_TLS" not in url_settings.smtp("smtp://me:secret@localhost")


@pytest.mark.slow
def test_a_sender_that_had_to_be_guessed_gets_a_warning(tmp_path):
    settings = {"EMAIL_URL": "smtp://apikey:secret@127.0.0.1"}
    assert "Set CASINO_FROM_EMAIL" in casino(tmp_path, "check", **settings).stderr
    assert not casino(tmp_path, "check", CASINO_URL="http://casino.example.org", **settings).stderr


def queue_a_task(folder, **settings):
    script = (
        "from casino.celery import app; from django.core.cache import cache\n"
        "import django; django.setup()\n"
        "with app.connection_for_write() as broker:\n"
        "    broker.ensure_connection(max_retries=0).SimpleQueue('celery').put('hello')\n"
        "cache.get('anything')"
    )
    env = process_environment(folder, **settings)
    command = [sys.executable, "-c", script]
    return subprocess.run(command, cwd=ROOT, env=env, capture_output=True, text=True).stderr


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "is_trusted", "error"),
    [
        ("127.0.0.1", True, ""),
        ("127.0.0.1", False, "verify failed"),
        ("other.test", True, "mismatch"),
    ],
)
def test_celery_checks_the_certificate_of_redis(tmp_path, name, is_trusted, error):
    certificate, port = services.Certificate(tmp_path, name), services.free_port()
    files = "--tls-cert-file", certificate.with_key, "--tls-key-file", certificate.with_key
    with services.redis("--tls-port", port, "--tls-auth-clients", "no", *files):
        trust = {"SSL_CERT_FILE": str(certificate.authority)} if is_trusted else {}
        said = queue_a_task(tmp_path, REDIS_URL=f"rediss://127.0.0.1:{port}/0", **trust)
    assert (error in said and "kombu" in said) if error else said == ""


@pytest.mark.slow
def test_the_queue_is_in_the_data_folder_whatever_its_name(tmp_path):
    folder = tmp_path / "club; what? 100%41 #é@"
    assert queue_a_task(folder) == ""
    assert [*tmp_path.iterdir()] == [folder]
    assert (folder / "queue.sqlite3").stat().st_size


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("HTTPS://Café.Example.org:443/", "https://xn--caf-dma.example.org"),
        ("https://straße.example", "https://xn--strae-oqa.example"),
        ("http://casino.example.org.:8080", "http://casino.example.org:8080"),
        ("http://[::1]:80", "http://[::1]"),
    ],
)
def test_the_sites_address_is_spelled_as_browsers_send_it(typed, read):
    assert url_settings.site(typed) == read


@pytest.mark.parametrize(
    "typed",
    [
        *("https://a.org,b.org", "https://a.org;b.org", "https://a.org b.org"),
        *("https://a.org,https://b.org", "https://*.a.org", "https://my_site.org", "https://"),
    ],
)
def test_an_address_that_could_never_match_is_refused(typed):
    with pytest.raises(ValueError, match="must be one address"):
        url_settings.site(typed)


@pytest.mark.parametrize(
    ("typed", "rate"),
    [("600/s", (600, 1)), ("300 / 5 Minutes", (300, 300)), ("9/day", (9, 86400)), ("Off", None)],
)
def test_a_rate_may_be_over_several_minutes(typed, rate):
    assert environment.rate(typed) == rate


@pytest.mark.parametrize("path", ["js/play/seat.js", "js\\play\\seat.js", "css\\site.css"])
def test_static_files_have_their_references_hashed_on_any_system(path):
    assert matches_patterns(path, [pattern for pattern, _ in static_files.Storage.patterns])
