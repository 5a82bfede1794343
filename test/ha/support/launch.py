"""Runs Home Assistant Core unchanged, but for what would take it off loopback."""

import ipaddress
import os
import socket
import sys
import threading

ADDRESSED_EVENTS = {"socket.bind", "socket.connect", "socket.sendto"}
LOOK_UP_EVENTS = {"socket.getaddrinfo", "socket.gethostbyname", "socket.gethostbyaddr"}


def is_loopback(host) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def keep_to_loopback(event: str, arguments: tuple) -> None:
    if event in ADDRESSED_EVENTS and isinstance(arguments[1], tuple):
        host = arguments[1][0]
    elif event in LOOK_UP_EVENTS:
        host = arguments[0]
    else:
        return
    if not is_loopback(host):
        print(f"LEFT LOOPBACK: {event} {host!r}", file=sys.stderr, flush=True)
        raise PermissionError(f"Tests stay on loopback: {host!r}")


def end_with_the_test() -> None:
    """Standard input closes when the test's process ends, however it ends."""
    while os.read(0, 1):
        pass
    os._exit(1)


sys.addaudithook(keep_to_loopback)
threading.Thread(target=end_with_the_test, daemon=True).start()

from homeassistant import __main__, bootstrap
from homeassistant.components.network import util
from homeassistant.helpers import aiohttp_client
from aiohttp.resolver import ThreadedResolver

# Core otherwise loads analytics, its marketplace and its frontend unasked, and its cloud after a bad configuration.
bootstrap.DEFAULT_INTEGRATIONS.clear()
bootstrap.DEFAULT_INTEGRATIONS_RECOVERY_MODE.clear()
bootstrap.CRITICAL_INTEGRATIONS.clear()
# It finds its own address by pointing a socket at a public one.
util.async_get_source_ip = lambda _target: "127.0.0.1"


class LocalResolver(ThreadedResolver):
    """Core's own resolver starts mDNS, and asks DNS from C, where the audit hook cannot see it."""

    async def real_close(self) -> None:
        await self.close()


aiohttp_client._async_make_resolver = lambda _hass: LocalResolver()

create_connection = socket.create_connection


def connect_from_loopback(*arguments, source_address=None, **options):
    """Core's MQTT client binds its own end to every interface before it connects."""
    if source_address and source_address[0] == "":
        source_address = ("127.0.0.1", source_address[1])
    return create_connection(*arguments, source_address=source_address, **options)


socket.create_connection = connect_from_loopback

sys.exit(__main__.main())
