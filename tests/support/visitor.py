"""Someone at a real server, with cookies but no browser."""

import json
import time
from contextlib import contextmanager

import requests
from allauth.mfa.totp.internal.auth import format_hotp_value, hotp_value

from tests.support.players import MACHINE, PASSWORD, WAGERS


class Visitor:
    def __init__(self, site, token=None, **headers):
        self.url, self.session = site.url, requests.Session()
        self.session.trust_env = False
        self.session.headers.update(
            headers | ({"Authorization": f"Bearer {token}"} if token else {})
        )

    def get(self, path, **options):
        return self.session.get(self.url + path, timeout=60, **options)

    def post(self, path, data=None, **options):
        if "csrftoken" not in self.session.cookies:
            self.get("/accounts/login/")
        headers = {"X-CSRFToken": self.session.cookies["csrftoken"]} | options.pop("headers", {})
        return self.session.post(self.url + path, data, headers=headers, timeout=60, **options)

    def api(self, path, body=None):
        path = f"/api/v1/{path}"
        return (self.get(path) if body is None else self.post(path, json=body)).json()

    def sign_up(self, name):
        form = {"username": name, "email": f"{name}@example.org"}
        return self.post("/accounts/signup/", form | {"password1": PASSWORD})

    def sign_in(self, name, password=PASSWORD, authenticator_secret=None):
        self.post("/accounts/login/", {"login": name, "password": password})
        if authenticator_secret:
            code = format_hotp_value(hotp_value(authenticator_secret, int(time.time()) // 30))
            self.post("/accounts/2fa/authenticate/", {"code": code})
        return self

    def a_bet(self):
        commitment = self.api(f"games/{MACHINE}/")["commitment"]
        return {"commitment": commitment, "client_seed": "seed", **WAGERS[MACHINE]}

    def play(self):
        hand = self.api(f"games/{MACHINE}/hands/", self.a_bet())
        return self.api(f"hands/{hand['id']}/draw/", {"hold": []})

    def lend_sign_in_to(self, page):
        session = self.session.cookies["sessionid"]
        page.context.add_cookies([{"name": "sessionid", "value": session, "url": self.url}])


@contextmanager
def events_of(visitor, code, url=None, **options):
    address = f"{url or visitor.url}/api/v1/tables/{code}/events/"
    with visitor.session.get(address, stream=True, timeout=15, **options) as stream:
        assert stream.headers["Content-Type"] == "text/event-stream"
        lines = stream.iter_lines(chunk_size=None)
        yield (json.loads(line[5:]) for line in lines if line.startswith(b"data:"))
