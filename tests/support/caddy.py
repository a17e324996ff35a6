"""Caddy on loopback, with its own certificate authority, and visitors who come through it."""

import json
import subprocess
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from requests.adapters import HTTPAdapter

from tests.support.services import Service, eventually, free_port, program
from tests.support.visitor import Visitor


@dataclass(frozen=True)
class Caddy:
    domain: str
    ports: dict[str, int]  # for each scheme
    folder: Path

    @property
    def url(self):
        return f"https://{self.domain}"

    @property
    def log(self):
        return (self.folder / "log").read_text()

    def visitor(self, address="127.0.0.1", **headers):
        """Someone who asks for the public name, from this address of the loopback network."""
        visitor = Visitor(self, Host=self.domain, Origin=self.url, **headers)
        visitor.session.verify = str(self.folder / "caddy/pki/authorities/local/root.crt")
        for scheme in self.ports:
            visitor.session.mount(f"{scheme}://", _ToLoopback(self, address))
        return visitor


class _ToLoopback(HTTPAdapter):
    """Stands in for DNS and the usual ports. The certificate must still be for the public name."""

    def __init__(self, server, source):
        super().__init__()
        self._server, self._source = server, source

    def build_connection_pool_key_attributes(self, request, verify, cert=None):
        host, pool = super().build_connection_pool_key_attributes(request, verify, cert)
        loopback = {"host": "127.0.0.1", "port": self._server.ports[host["scheme"]]}
        ends = {"server_hostname": host["host"], "source_address": (self._source, 0)}
        return host | loopback, pool | ends


@contextmanager
def caddy(caddyfile, folder, **variables):
    """Run a Caddyfile as it is written, but for its ports and the issuer of its certificate."""
    ports = {"http": free_port(), "https": free_port()}
    options = ["local_certs", "skip_install_trust", "default_bind 127.0.0.1"]
    options += [f"{scheme}_port {port}" for scheme, port in ports.items()]
    text = caddyfile.read_text().replace("\n{\n", "\n".join(["\n{", *options, ""]), 1)
    (folder / "Caddyfile").write_text(text)
    env = variables | dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(folder))
    adapt, run = (
        [program("caddy"), verb, "--config", folder / "Caddyfile"] for verb in ("adapt", "run")
    )
    _check_stays_on_this_machine(json.loads(subprocess.check_output(adapt, env=env)))

    server = Caddy(variables["CASINO_DOMAIN"], ports, folder)
    with (folder / "log").open("w") as log, Service(run, env=env, stderr=log) as service:
        eventually(lambda: "certificate obtained" in server.log or service.process.poll())
        assert service.process.poll() is None, server.log
        yield server


def _check_stays_on_this_machine(config):
    apps = config["apps"]
    policies, servers = apps["tls"]["automation"]["policies"], apps["http"]["servers"].values()
    assert {issuer["module"] for each in policies for issuer in each["issuers"]} == {"internal"}
    assert {at.partition(":")[0] for each in servers for at in each["listen"]} == {"127.0.0.1"}
    assert apps["pki"]["certificate_authorities"]["local"]["install_trust"] is False
    assert config["admin"] == {"disabled": True}
