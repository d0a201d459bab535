"""Starts the nodes and the proxy, keeps them running, and holds the certificate that the proxy shows."""

import asyncio
import logging
import os
import shutil
import signal
import sys
from collections.abc import Mapping
from contextlib import AsyncExitStack, ExitStack, suppress
from dataclasses import replace
from ipaddress import ip_address
from pathlib import Path
from urllib.parse import urlsplit

from starlette.responses import Response

from shelter.commands.cluster.child import Child
from shelter.commands.cluster.proxy_config import proxy_config
from shelter.serving import data_folder, ports, public_addresses
from shelter.serving.banner import print_banner
from shelter.serving.connections import Connections
from shelter.serving.errors import StartError
from shelter.serving.http_redirect import HttpRedirect
from shelter.serving.interfaces import addresses_behind
from shelter.serving.logs import start_logging
from shelter.serving.stop_signals import on_stop_signal
from shelter.serving.tls import Tls
from shelter.serving.web import WebServer
from shelter.settings import Settings
from shelter.state.store import StoreError

log = logging.getLogger(__name__)

LOOPBACK = "127.0.0.1"
PROXY_NOTICES_IN = 3.0
LOOK_AT_CERTIFICATE_EVERY = 5.0
ACME_CONNECTIONS = 50
THE_PROXYS = ("SHELTER_DOMAIN", "SHELTER_CERT", "SHELTER_KEY")


def supervise(settings: Settings, count: int, environ: Mapping[str, str]) -> int:
    start_logging()
    os.umask(0o077)
    try:
        _try_database(str(settings.database_url))
        asyncio.run(_run(settings, count, environ))
    except (StartError, StoreError) as error:
        print(f"shelter: {error}", file=sys.stderr)
        return 1
    log.info("Stopped. Every game is saved.")
    return 0


def _try_database(url: str) -> None:
    """Or every node would give the same refusal."""
    # Imported late: it loads PostgreSQL's driver, whose absence is a refusal like any other.
    from shelter.state.postgres_connection import administer

    with administer(url):
        pass


async def _run(settings: Settings, count: int, environ: Mapping[str, str]) -> None:
    loop, stop, restart = asyncio.get_running_loop(), asyncio.Event(), asyncio.Event()
    haproxy = shutil.which("haproxy") or shutil.which("haproxy", path="/usr/sbin")
    if haproxy is None:
        raise StartError("A cluster needs HAProxy, which is not on this machine. On Debian: apt install haproxy")

    def on_signal() -> None:
        if not loop.is_closed():
            loop.call_soon_threadsafe(stop.set)

    on_stop_signal(on_signal)
    if sys.platform != "win32":
        loop.add_signal_handler(signal.SIGUSR1, restart.set)
    async with AsyncExitStack() as running:
        running.enter_context(data_folder.claim(settings.data_dir))
        acme = running.enter_context(ports.listen(LOOPBACK, 0, "--host"))
        settings, node_ports = _choose_ports(settings, count)
        lan = addresses_behind(settings.host)
        tls = Tls(settings, public_addresses.names_served(settings, lan))
        address = public_addresses.public_address(settings, lan, tls.standing)

        names = [f"{settings.node or 'node'}{number}" for number in range(1, count + 1)]
        shared = _shared_environ(settings, address.base, environ, count)
        serve = [sys.executable, "-m", "shelter", "serve"]
        nodes = [
            Child(name, serve, shared | _own_environ(settings, index, name, port), ready=b"Ports:")
            for index, (name, port) in enumerate(zip(names, node_ports, strict=True))
        ]
        config, certificate = settings.data_dir / "haproxy.cfg", settings.data_dir / "tls" / "haproxy.pem"
        data_folder.write_private(certificate, tls.pem())
        config.write_text(
            proxy_config(
                {name: f"{LOOPBACK}:{port}" for name, port in zip(names, node_ports, strict=True)},
                *(settings.host, settings.port, settings.https_port, certificate),
                https_base=address.base if address.base.startswith("https:") and not settings.public_url else None,
                prefix=urlsplit(address.base).path,
                proxies=settings.trusted_proxies,
                acme_port=acme.getsockname()[1] if tls.acme_domain else None,
            ),
            encoding="utf-8",
        )
        check = await asyncio.create_subprocess_exec(
            haproxy, "-c", "-f", config, stdout=asyncio.subprocess.DEVNULL, env={}
        )
        if await check.wait():
            raise StartError(f"HAProxy refuses {config}, for the reason above. Shelter needs its version 2.6 or newer.")
        proxy = Child("haproxy", [haproxy, "-W", "-db", "-q", "-f", str(config)], {})

        # The nodes stop first, so that their last words reach the pages.
        running.push_async_callback(proxy.stop)
        running.push_async_callback(lambda: asyncio.gather(*(node.stop() for node in nodes)))
        await asyncio.gather(*(node.start() for node in nodes))
        await proxy.start()
        await _until_open(settings.host, settings.port)
        print_banner(settings, address)
        for use, first in (("Calls, by UDP and TCP,", settings.media_port), ("Metrics", settings.metrics_port)):
            if first and count > 1:
                log.info("%s use the ports %d to %d.", use, first, first + count - 1)
        log.info("Nodes serving: %d. To restart them in turn: kill -USR1 %d", count, os.getpid())

        challenges = HttpRedirect(Response(status_code=404), tls.acme_answers, None)
        for job in (tls.keep_fresh(), _follow_certificate(tls, certificate, proxy), _restart_in_turn(nodes, restart)):
            running.callback(asyncio.create_task(job).cancel)
        await WebServer(challenges, acme, Connections(ACME_CONNECTIONS)).serve_until(stop)


def _choose_ports(settings: Settings, count: int) -> tuple[Settings, list[int]]:
    """They are only tried here. A node keeps its own across restarts, since the proxy knows it by that."""
    wanted = [(settings.host, settings.port, "--port"), (settings.host, settings.https_port, "--https-port")]
    with ExitStack() as held:
        listeners = [held.enter_context(ports.listen(*each)) for each in [*wanted, *[(LOOPBACK, 0, "--host")] * count]]
        port, https_port, *node_ports = (each.getsockname()[1] for each in listeners)
    return replace(settings, port=port, https_port=https_port), node_ports


def _shared_environ(settings: Settings, base: str, environ: Mapping[str, str], count: int) -> dict[str, str]:
    shared = {name: value for name, value in environ.items() if name not in THE_PROXYS}
    (settings.data_dir / "voices").mkdir(exist_ok=True)
    public_ip = public_addresses.media_addresses(settings)[0] if settings.domain else settings.public_ip
    return shared | {
        "SHELTER_HOST": LOOPBACK,
        "SHELTER_HTTPS_PORT": "0",
        "SHELTER_PUBLIC_URL": base,
        "SHELTER_TRUSTED_PROXY": ",".join([LOOPBACK, *settings.trusted_proxies]),
        "SHELTER_MEDIA_HOST": settings.media_host,
        "SHELTER_PUBLIC_IP": public_ip or "",
        "SHELTER_PACKS": str(settings.packs_dir) if settings.packs_dir.is_dir() else "",
        "SHELTER_RELAYS": "1",
        "SHELTER_UPLOAD_MBPS": str(max(0.1, settings.upload_mbps / count)) if settings.upload_mbps else "",
    }


def _own_environ(settings: Settings, index: int, name: str, port: int) -> dict[str, str]:
    folder = settings.data_dir / "nodes" / name
    folder.mkdir(parents=True, exist_ok=True)
    if not (folder / "voices").is_symlink():
        (folder / "voices").symlink_to("../../voices")
    return {
        "SHELTER_NODE": name,
        "SHELTER_DATA_DIR": str(folder),
        "SHELTER_PORT": str(port),
        "SHELTER_MEDIA_PORT": str(settings.media_port and settings.media_port + index),
        "SHELTER_METRICS_PORT": str(settings.metrics_port + index) if settings.metrics_port else "",
    }


async def _until_open(host: str, port: int) -> None:
    for _ in range(200):
        with suppress(OSError):
            _, writer = await asyncio.open_connection(LOOPBACK if ip_address(host).is_unspecified else host, port)
            writer.close()
            return
        await asyncio.sleep(0.05)
    raise StartError("HAProxy did not start. The lines above tell why.")


async def _follow_certificate(tls: Tls, path: Path, proxy: Child) -> None:
    shown = tls.pem()
    while True:
        await asyncio.sleep(LOOK_AT_CERTIFICATE_EVERY)
        if sys.platform != "win32" and tls.pem() != shown:
            data_folder.write_private(path, shown := tls.pem())
            # HAProxy starts a new worker, and leaves the old one its open sockets.
            proxy.send(signal.SIGUSR2)


async def _restart_in_turn(nodes: list[Child], asked: asyncio.Event) -> None:
    while await asked.wait():
        asked.clear()
        for node in nodes:
            await node.restart()
            await asyncio.sleep(PROXY_NOTICES_IN)
        log.info("Every node has been restarted.")
