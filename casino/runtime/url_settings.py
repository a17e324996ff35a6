"""Parse the settings that are URLs. A ValueError's message follows the setting's name."""

import re
from typing import Any
from urllib.parse import SplitResult, parse_qsl, unquote, urlencode, urlsplit

import environ
import idna
from django.http.request import split_domain_port

from core.network_addresses import in_url, is_loopback

_ENCODE_THE_PASSWORD = (
    "cannot be read. If its user or password has # / ? [ or ] in it, use percent-encoding: "
    "write them as %23 %2F %3F %5B and %5D"
)
_IMPLICIT_TLS_PORT = 465


def _split(text: str, schemes: tuple[str, ...], example: str) -> SplitResult:
    if not text.lower().startswith(tuple(f"{scheme}:" for scheme in schemes)):
        raise ValueError(f"must look like {example}")
    try:
        url = urlsplit(text)
        if url.port != 0 and not _has_a_cut_password(url):
            return url
    except ValueError:
        if "@" not in text:
            raise ValueError(f"must look like {example}") from None
    raise ValueError(f"{_ENCODE_THE_PASSWORD}. It must look like {example}")


def _has_a_cut_password(url: SplitResult) -> bool:
    """Say whether an unencoded character has cut the URL's password short.

    A # / or ? in the password ends the host early, and leaves the @ in a later part.
    """
    if url.scheme == "sqlite":
        return False
    is_a_value = url.path and "=" in url.query.partition("@")[0]  # as in /db?user=me@corp
    return bool("@" in url.path or url.fragment or ("@" in url.query and not is_a_value))


def site(text: str) -> str:
    """Read the site's URL, and spell it as a browser would in the Host and Origin headers."""
    refusal = ValueError("must be one address such as https://casino.example.org, with no path")
    try:
        url = _split(text, ("http", "https"), "")
        name = url.hostname or ""
        host = in_url(name if name.isascii() else idna.encode(name, uts46=True).decode())
    except ValueError:
        raise refusal from None
    if url.username or url.path.strip("/") or url.query or not split_domain_port(host)[0]:
        raise refusal
    is_usual_port = url.port in (None, 443 if url.scheme == "https" else 80)
    return f"{url.scheme}://{host.removesuffix('.')}{'' if is_usual_port else f':{url.port}'}"


def domain(text: str) -> str:
    """Read the name that follows `https://` in the site's URL."""
    if not re.fullmatch(r"[-a-zA-Z0-9.]+(:[0-9]+)?", text):
        raise ValueError("must be one name in ASCII, such as casino.example.org, with no https://")
    return text


def database(text: str) -> dict[str, Any]:
    example = "postgres://user:password@host:5432/name"
    url = _split(text, ("postgres", "postgresql", "sqlite"), example)
    if not url.path.strip("/"):
        raise ValueError(f"names no database; it must look like {example}")
    return dict(environ.Env.db_url_config(url.geturl() if url.netloc else text))


def redis(text: str) -> str:
    url = _split(text, ("redis", "rediss"), "redis://:password@host:6379/0")
    # Celery and Django would each take a ; or a comma for the start of a second server.
    url = url._replace(netloc=url.netloc.replace(";", "%3B").replace(",", "%2C"))
    if url.scheme == "rediss":
        # Celery checks no certificate unless it is told to, and the cache knows no CERT_ prefix.
        options = {"ssl_cert_reqs": "required"} | dict(parse_qsl(url.query))
        options["ssl_cert_reqs"] = options["ssl_cert_reqs"].lower().removeprefix("cert_")
        url = url._replace(query=urlencode(options))
    return url.geturl()


def smtp(text: str) -> dict[str, Any]:
    example = "smtp://host:25, smtp+tls://user:password@host:587 or smtp+ssl://…:465"
    url = _split(text, ("smtp", "smtps", "smtp+tls", "smtp+ssl"), example)
    if not url.hostname:
        raise ValueError(f"must look like {example}")
    if not unquote(url.netloc.rpartition("@")[0]).isascii():
        raise ValueError("must have a user and password in ASCII, which is all that can be sent")
    scheme = _scheme_with_options(url)
    port = url.port or {"smtp": 25, "smtp+ssl": _IMPLICIT_TLS_PORT}.get(scheme, 587)
    if port == _IMPLICIT_TLS_PORT:  # where a server waits for TLS, and never offers STARTTLS
        scheme = "smtp+ssl"
    elif scheme == "smtp" and url.password and not is_loopback(url.hostname):
        scheme = "smtp+tls"
    url = url._replace(scheme=scheme, query="")
    return dict(environ.Env.email_url_config(url.geturl()), EMAIL_PORT=port)


def _scheme_with_options(url: SplitResult) -> str:
    """Read `?tls=True` and `?ssl=True`, as other Django sites write them, into the scheme."""
    scheme = url.scheme
    for name, value in parse_qsl(url.query.lower(), keep_blank_values=True):
        if name not in ("tls", "ssl") or value not in ("true", "1", "yes", "on"):
            raise ValueError("has an option that is not understood: only ?tls=True or ?ssl=True is")
        if scheme.replace("smtps", "smtp+tls") not in ("smtp", f"smtp+{name}"):
            raise ValueError("asks for both TLS from the start and STARTTLS. Choose one")
        scheme = f"smtp+{name}"
    return scheme


def default_sender(site_host: str, smtp_user: str | None) -> str | None:
    """Give an address that a mail server is likely to send from, if the settings suggest one."""
    if re.search(r"\.[a-z][-a-z0-9]*$", site_host):
        return f"casino@{site_host}"
    return smtp_user if smtp_user and re.fullmatch(r"[^@\s]+@[^@\s]+", smtp_user) else None
