"""compose.https.yaml: its settings and its Caddyfile, on a real site behind a real Caddy."""

import re
from contextlib import contextmanager
from pathlib import Path

import pytest

from casino.middleware import LOGO_FORM_PATH, max_body_bytes
from tests.support import compose, services
from tests.support.caddy import caddy
from tests.support.site import ROOT, casino, serving
from tests.support.visitor import events_of

pytestmark = pytest.mark.slow

HTTPS = "compose.https.yaml"
DOMAIN = "casino.example.org"


def configured(folder, *lines, files=(HTTPS,)):
    (folder / ".env").write_text("\n".join([f"CASINO_DOMAIN={DOMAIN}", *lines]))
    return compose.config(folder, *files)


def settings_of(config):
    """The site's environment, with loopback in place of its container's network."""
    here = {"CASINO_HOST": "127.0.0.1", "CASINO_PORT": str(services.free_port())}
    return config["services"]["casino"]["environment"] | here


def mounts(config, service):
    """Give the engine's name for each volume, or the path of a file, by where it is mounted."""
    names = {key: volume["name"] for key, volume in config["volumes"].items()}
    volumes = config["services"][service]["volumes"]
    return {each["target"]: names.get(each["source"], each["source"]) for each in volumes}


@contextmanager
def proxy_of(config, folder, port):
    caddyfile = ROOT / Path(mounts(config, "caddy")["/etc/caddy/Caddyfile"]).relative_to(folder)
    variables = config["services"]["caddy"]["environment"]
    with caddy(caddyfile, folder, **variables | {"CASINO_UPSTREAM": f"127.0.0.1:{port}"}) as proxy:
        yield proxy


@pytest.fixture(scope="module")
def running(tmp_path_factory, new_site_folder):
    folder = tmp_path_factory.mktemp("clone")
    left_from_before = ("CASINO_URL=http://localhost:8000", "CASINO_TRUSTED_PROXIES=0")
    config = configured(folder, *left_from_before, f"CASINO_METRICS_TOKEN={'m' * 16}")
    with (
        serving(new_site_folder(), "--web-only", **settings_of(config)) as site,
        proxy_of(config, folder, site.port) as proxy,
    ):
        yield site, proxy


@pytest.fixture
def proxy(running):
    return running[1]


def test_the_site_starts_at_its_domain_with_no_warning(running):
    site, _ = running
    assert site.operator_link.startswith(f"https://{DOMAIN}/")
    assert "is no setting" not in site.output


def test_a_visitor_signs_up_and_plays_a_hand(proxy):
    visitor = proxy.visitor()
    page = visitor.sign_up("ada")
    assert page.url == f"https://{DOMAIN}/"
    assert "Strict-Transport-Security" in page.headers
    assert {cookie.secure for cookie in visitor.session.cookies} == {True}
    assert visitor.play()["state"] == "settled"


def test_a_tables_events_arrive_as_they_happen(proxy):
    host, friend = proxy.visitor(), proxy.visitor()
    for visitor in (host, friend):
        visitor.post("/guest/", {"name": ""})
    code = host.api("tables/", {})["code"]
    with events_of(host, code) as events:
        assert len(next(events)["seats"]) == 1
        friend.api(f"tables/{code}/seats/", {})
        assert len(next(events)["seats"]) == 2


def test_the_site_sees_the_true_address_and_scheme_whatever_a_visitor_claims(proxy):
    claims = dict.fromkeys(("X-Forwarded-For", "X_Forwarded_For", "X-Real-IP"), "203.0.113.9")
    visitor = proxy.visitor("127.0.0.77", **claims, **{"X-Forwarded-Proto": "http"})
    visitor.sign_up("grace")
    sign_ins = visitor.get("/accounts/sessions/").text
    assert re.findall(r", from ([\d.]+)", sign_ins) == ["127.0.0.77"]


def test_plain_http_leads_to_https(proxy):
    answer = proxy.visitor().session.post(f"http://{DOMAIN}/a/?b=c", allow_redirects=False)
    assert (answer.status_code, answer.headers["Location"]) == (308, f"https://{DOMAIN}/a/?b=c")


def test_metrics_still_need_their_token(proxy):
    assert proxy.visitor().get("/metrics").status_code == 401
    assert proxy.visitor(Authorization=f"Bearer {'m' * 16}").get("/metrics").status_code == 200


def test_the_largest_form_gets_through_and_a_larger_body_does_not(proxy):
    largest, larger = (
        proxy.visitor().session.post(proxy.url + LOGO_FORM_PATH, b"x" * size)
        for size in (max_body_bytes(LOGO_FORM_PATH), max_body_bytes(LOGO_FORM_PATH) + 1)
    )
    assert largest.status_code == 403  # from the site, as it has no CSRF token
    assert (larger.status_code, larger.text) == (413, "That is too large. The limit is 1 MiB.")


def test_no_secret_link_is_logged_while_the_site_is_down(tmp_path):
    links = ["/invite/s3cret/", "/setup/?token=s3cret", "/accounts/password/reset/key/s3cret/"]
    with proxy_of(configured(tmp_path), tmp_path, services.free_port()) as proxy:
        for link in links:
            assert proxy.visitor(Referer=proxy.url + link).get(link).status_code == 502
    assert proxy.log.count("connection refused") == len(links)
    assert "s3cret" not in proxy.log


@pytest.mark.parametrize("env_file", ["", "CASINO_DOMAIN="])
def test_compose_refuses_to_go_without_a_domain(env_file, tmp_path):
    (tmp_path / ".env").write_text(env_file)
    with pytest.raises(ValueError, match="Put the site's public name in"):
        compose.config(tmp_path, HTTPS)


def test_only_caddy_is_published_and_it_finds_the_site_and_keeps_its_certificates(tmp_path):
    config = configured(tmp_path, "CASINO_HOST=127.0.0.1", "CASINO_PORT=9000")
    containers = config["services"]
    ports = {name: [p["published"] for p in c.get("ports", [])] for name, c in containers.items()}
    assert ports == {"casino": [], "caddy": ["80", "443"]}
    site, proxy = (containers[name]["environment"] for name in ("casino", "caddy"))
    assert site["CASINO_HOST"] == "0.0.0.0"
    assert proxy["CASINO_UPSTREAM"] == f"casino:{site['CASINO_PORT']}"
    assert mounts(config, "caddy")["/data"] == config["volumes"]["caddy"]["name"]


def test_a_site_in_postgresql_is_not_replaced_by_an_empty_one(tmp_path, site_folder):
    before, after = (
        configured(tmp_path, "POSTGRES_PASSWORD=secret", files=[file])
        for file in ("compose.yaml", HTTPS)
    )
    assert mounts(after, "casino") == mounts(before, "casino")

    for file in site_folder.glob("casino.sqlite3*"):
        file.unlink()  # which leaves the volume of a site whose database is elsewhere
    done = casino(site_folder, "migrate", **settings_of(after))  # the first step of `serve`
    assert done.returncode == 2
    assert "is missing or empty" in done.stderr
    assert not (site_folder / "casino.sqlite3").exists()


def test_both_files_together_give_https_to_the_site_in_postgresql(tmp_path):
    before, after = (
        configured(tmp_path, "POSTGRES_PASSWORD=secret", files=files)
        for files in (["compose.yaml"], ["compose.yaml", HTTPS])
    )
    for service in ("casino", "postgres"):
        assert mounts(after, service) == mounts(before, service)
    assert settings_of(after)["DATABASE_URL"] == settings_of(before)["DATABASE_URL"]
    assert settings_of(after)["CASINO_URL"] == f"https://{DOMAIN}"


def test_a_database_named_in_the_env_file_stays_the_sites(tmp_path):
    url = "postgres://casino@db.example.org/casino"
    assert settings_of(configured(tmp_path, f"DATABASE_URL={url}"))["DATABASE_URL"] == url
