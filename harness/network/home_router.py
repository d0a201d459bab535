"""A laptop at home, and what `--share` needs around it: a router with UPnP, an authority, a tunnel service and STUN.

All of it is in namespaces that nothing can leave. Their addresses only look public, which miniupnpd insists on.
"""

import json
import re
import secrets
import socket
import ssl
import subprocess
from contextlib import ExitStack, contextmanager, suppress
from datetime import UTC, datetime
from urllib.request import HTTPSHandler, ProxyHandler, build_opener

from harness.network.lab import Host
from harness.network.tunnel_service import TunnelService
from harness.programs import find
from harness.server_process import ServerProcess, until
from shelter.serving.certificate import self_made

HUB, OUTSIDE, LAPTOP = "11.0.0.1", "11.0.0.2", "192.168.1.10"
ACME_DIRECTORY = f"https://{HUB}:14000/dir"
STUN_URL = f"stun:{HUB}:3478"
NAT = """table inet filter {{
    chain miniupnpd {{ }}
    chain prerouting_miniupnpd {{ }}
    chain postrouting_miniupnpd {{ }}
    chain arriving {{ type filter hook input priority 0; iifname wan ct state new drop; }}
    chain passing {{ type filter hook forward priority 0; }}
    chain mapping {{ type nat hook prerouting priority -100; jump prerouting_miniupnpd; }}
    chain leaving {{ type nat hook postrouting priority 100; oifname wan masquerade {how}; }}
}}
"""


class Neighbourhood:
    def __init__(self, folder, cleanup, *, provider_nat):
        self.folder, self._cleanup, self._number = folder, cleanup, 1
        self.hub = self._add_host()
        self.hub.run("ip link add lan type bridge", f"ip address add {HUB}/24 dev lan", "ip link set lan up")
        self.router = self._add_router("192.168.1")
        if provider_nat:
            provider = self._add_router("100.64.0")
            self._plug_into_hub(provider)
            self._plug(self.router, "wan", provider, "100.64.0.2", "100.64.0.1")
        else:
            self._plug_into_hub(self.router)
        self.laptop = self._add_host()
        self._plug(self.laptop, "wifi", self.router, LAPTOP, "192.168.1.1")

    def add_phone(self, *, symmetric=False):
        """Behind a router of its own."""
        router, phone = self._add_router("192.168.7", "fully-random" if symmetric else ""), self._add_host()
        self._plug_into_hub(router)
        self._plug(phone, "wifi", router, "192.168.7.10", "192.168.7.1")
        return phone

    def start_upnp(self, *rules):
        settings = ("ext_ifname=wan", "listening_ip=lan", "http_port=5000", "secure_mode=yes", "enable_natpmp=no")
        (file := self.folder / "miniupnpd.conf").write_text("\n".join([*settings, *rules, ""]))
        process = self.spawn(
            self.router, find("miniupnpd"), "-d", "-f", file, "-P", self.folder / f"{secrets.token_hex(4)}"
        )
        process.says("HTTP listening")
        return process

    def start_authority(self, **settings):
        """`self.root` is then what a browser would trust, and `self.trust` what its clients need."""
        self.trust = self.folder / "pebble.pem"
        self_made(self.trust, [HUB], datetime.now(UTC))
        settings |= {"listenAddress": f"{HUB}:14000", "managementListenAddress": f"{HUB}:15000"}
        settings |= {"certificate": str(self.trust), "privateKey": str(self.trust), "httpPort": 80, "tlsPort": 443}
        (file := self.folder / "pebble.json").write_text(json.dumps({"pebble": settings}))
        steady = {"PEBBLE_VA_NOSLEEP": 1, "PEBBLE_WFE_NONCEREJECT": 0, "PEBBLE_AUTHZREUSE": 0}
        self.authority = self.spawn(self.hub, "pebble", "-config", file, env=steady)
        self._wait_for(14000, 15000)
        self.root = fetch(self.hub, f"https://{HUB}:15000/roots/0", self.trust.read_text())

    def start_tunnel(self):
        with self.hub.entered():
            service = TunnelService(self.folder / "service", HUB, ports=(22, 443))
        self._cleanup.callback(service.kill)
        return service

    def start_stun(self):
        files = (f"--{kind}={self.folder}/coturn.{kind}" for kind in ("pidfile", "log-file", "db"))
        plain = ("--no-cli", "--no-tls", "--no-dtls")
        self.spawn(self.hub, "turnserver", "-n", "--stun-only", f"--listening-ip={HUB}", *plain, *files)
        self._wait_for(3478)

    def spawn(self, host, *command, env=None):
        """The usual services' names lead to the hub. `ip netns exec` keeps that mount to the one program."""
        (hosts := self.folder / "hosts").write_text(f"127.0.0.1 localhost\n{HUB} srv.us stun.cloudflare.com\n")
        prefix = (*host.prefix, "sh", "-c", 'mount --bind "$0" /etc/hosts && exec "$@"', hosts)
        process = ServerProcess((*prefix, *command), self.folder / f"{secrets.token_hex(4)}.log", env=env)
        self._cleanup.callback(process.kill)
        return process

    @property
    def mappings(self):
        """The router's, as a protocol and an outside port."""
        listing = ("nft", "list", "chain", "inet", "filter", "prerouting_miniupnpd")
        rules = subprocess.run([*self.router.prefix, *listing], check=True, capture_output=True, text=True).stdout
        found = re.findall(r"(0x6|0x11|tcp|udp) (?:th )?dport (\d+)", rules)
        return {("udp" if protocol in ("0x11", "udp") else "tcp", int(port)) for protocol, port in found}

    def filter(self, rule):
        """For what passes through the home's router."""
        self.router.run(f"nft add rule inet filter passing {rule}")

    def heal(self):
        self.router.run("nft flush chain inet filter passing")

    def _add_host(self):
        host = Host(f"shelter-{secrets.token_hex(4)}")
        self._cleanup.callback(host.remove)
        host.run("ip link set lo up")
        return host

    def _add_router(self, network, how=""):
        router = self._add_host()
        (rules := self.folder / f"{router.name}.nft").write_text(NAT.format(how=how))
        router.run(
            *("ip link add lan type bridge", f"ip address add {network}.1/24 dev lan", "ip link set lan up"),
            *("sh -c 'echo 1 > /proc/sys/net/ipv4/ip_forward'", f"nft -f {rules}"),
        )
        return router

    def _plug_into_hub(self, router):
        self._number += 1
        self._plug(router, "wan", self.hub, f"11.0.0.{self._number}", HUB)

    def _plug(self, host, device, upstream, address, gateway):
        port = f"port{secrets.token_hex(3)}"
        upstream.run(
            f"ip link add {port} type veth peer name {device} netns {host.name}", f"ip link set {port} master lan up"
        )
        # An IPv6 address would appear a moment later, and a browser drops its requests when its addresses change.
        host.run(
            *(f"ip link set {device} addrgenmode none", f"ip link set {device} up"),
            *(f"ip address add {address}/24 dev {device}", f"ip route add default via {gateway}"),
        )

    def _wait_for(self, *ports):
        def listens(port):
            with suppress(OSError), socket.create_connection((HUB, port)):
                return True

        with self.hub.entered():
            until(lambda: all(map(listens, ports)))


def fetch(host, url, trust):
    """The body, if the certificate is signed by `trust`, a PEM text."""
    opener = build_opener(ProxyHandler({}), HTTPSHandler(context=ssl.create_default_context(cadata=trust)))
    with host.entered(), opener.open(url, timeout=20) as response:
        return response.read().decode()


@contextmanager
def open_neighbourhood(folder, *, provider_nat=False):
    with ExitStack() as cleanup:
        yield Neighbourhood(folder, cleanup, provider_nat=provider_nat)
