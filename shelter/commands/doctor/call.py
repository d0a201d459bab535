"""The call: real sound through the relay, each address that browsers are offered, and each route after UDP."""

import asyncio
import ssl
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack
from ipaddress import ip_address
from urllib.parse import urlsplit

from aioice import stun

from shelter.address import is_loopback
from shelter.commands.doctor import call_routes, callers
from shelter.commands.doctor.findings import Finding, fail, ok, warn
from shelter.commands.doctor.running import RunningServer, own_address
from shelter.media.placement import most_relays
from shelter.media.trial import Trial, TrialError, Trials
from shelter.server import start_relay
from shelter.serving.errors import StartError
from shelter.settings import Settings


async def check_call(settings: Settings, server: RunningServer | None) -> AsyncIterator[tuple[str, Finding]]:
    async with AsyncExitStack() as running:
        try:
            trial, port = await _pass_sound(settings, server, running)
        except StartError as error:
            yield "relay", fail(str(error))
            return
        except TrialError:
            yield "relay", fail("It takes no call. The server's log tells why; a restart loses no game.")
            return
        except OSError:
            yield "relay", fail("No sound passed through it. Let the firewall pass UDP on its port, loopback included.")
            return
        yield "relay", ok(f"Sound passed through it, on UDP port {port}.")
        yield "processes", _count_relays(settings.relays)
        addresses, turns = await asyncio.gather(
            _check_addresses(settings, trial), asyncio.gather(*(_check_turn(trial, url) for url in _turn_urls(trial)))
        )
        for finding in addresses:
            yield "relay", finding
        yield "TCP", await call_routes.check_tcp(trial, (own_address(settings.media_host), port))
        for finding in turns or [ok("There is none, and calls can do without it: --turn-url.")]:
            yield "TURN", finding
        yield "WebSocket", await call_routes.check_socket(settings, server)


async def _pass_sound(settings: Settings, server: RunningServer | None, running: AsyncExitStack) -> tuple[Trial, int]:
    own = None
    if server:
        trial = await server.open()
    else:
        relay = await start_relay(settings)
        running.push_async_callback(relay.stop)
        own = Trials(relay)
        trial = await own.open()

    async def send_answers(answers: Sequence[str]) -> None:
        if server:
            await server.answer(trial.id, answers)
        elif own:
            own.answer(trial.id, answers)

    if not (offered := callers.offered_addresses(trial)):
        raise StartError("It has no address to offer. With an IPv6 --public-ip, give --media-host ::.")
    port = offered[0][1]
    await running.enter_async_context(
        callers.sound_passing(trial, (own_address(settings.media_host), port), send_answers)
    )
    return trial, port


def _count_relays(wanted: int | None) -> Finding:
    most = most_relays(wanted)
    if wanted and most < wanted:
        return warn(f"--relays {wanted} needs Linux 5.10 or later. Here one process carries every call.")
    return ok(f"Calls are spread over up to {most} processes." if most > 1 else "One process carries every call.")


async def _check_addresses(settings: Settings, trial: Trial) -> list[Finding]:
    if ip_address(settings.media_host).is_loopback:
        if _expects_friends(settings):
            return [fail("It listens on this machine alone, so nobody else is heard. Add --media-host 0.0.0.0.")]
        return []
    findings = await knock_at_each_address(trial, settings.media_host)
    if settings.public_url and not any(ip_address(host).is_global for host, _ in callers.offered_addresses(trial)):
        findings.append(warn("Browsers are offered only private addresses. For the internet, add --public-ip."))
    return findings


async def knock_at_each_address(trial: Trial, source: str) -> list[Finding]:
    offered = callers.offered_addresses(trial)
    errors = await asyncio.gather(*(callers.knock(trial, each, source) for each in offered), return_exceptions=True)
    return [
        warn(
            f"Browsers are offered {host}, which does not answer from here. Open or forward UDP port {port}. Many "
            "routers hide their outside address from inside, so try /check from outside."
        )
        for (host, port), error in zip(offered, errors, strict=True)
        if error
    ]


def _expects_friends(settings: Settings) -> bool:
    outside = urlsplit(settings.public_url or "").hostname or settings.domain or settings.public_ip
    return not is_loopback(outside) if outside else not ip_address(settings.host).is_loopback


def _turn_urls(trial: Trial) -> list[str]:
    """The server's own, which are the ones that players get."""
    return [str(url) for each in trial.ice_servers if isinstance(urls := each["urls"], list) for url in urls]


async def _check_turn(trial: Trial, url: str) -> Finding:
    try:
        await callers.knock_through_turn(trial, url)
    except callers.NotForwarded:
        return fail(
            f"{url} takes a call, but nothing reaches the relay through it. Put this server's address in its "
            "allowed-peer-ip, and let its UDP ports reach the relay's."
        )
    except stun.TransactionFailed:
        return fail(f"{url} refuses us. --turn-secret must be its static-auth-secret, and both clocks must be right.")
    except ssl.SSLError:
        return fail(f"{url} has a certificate that browsers will refuse. Give it a valid one for that name.")
    except (OSError, stun.TransactionError):
        return fail(f"{url} does not answer. Check that coturn is running, and that its port is open.")
    return ok(f"A packet reached the relay through {url}, and came back.")
