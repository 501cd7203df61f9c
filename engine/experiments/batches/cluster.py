"""A dask cluster. Whoever can speak to one can run code on its computers, and on its clients."""

import re
from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import contextmanager, suppress
from ipaddress import ip_address

from engine.core.errors import InputError
from engine.core.texts.message import message

_PLAIN_ADDRESS = re.compile(r"(?:tcp://)?(?:([\w.]+)|\[([\w:]+)\]):[0-9]+")


def is_exposed(address: str) -> bool:
    """Tells whether a connection would cross the network without TLS. It looks up no name."""
    if address.startswith("tls://"):
        return False
    if found := _PLAIN_ADDRESS.fullmatch(address):
        host = found[1] or found[2]
        with suppress(ValueError):
            return not (host == "localhost" or ip_address(host).is_loopback)
    return True


@contextmanager
def connected_to(address: str) -> Iterator[Executor]:
    """Connects to a scheduler. For TLS, dask finds the certificate in its own configuration."""
    try:
        import distributed
    except ImportError:
        raise InputError(message("error.no_dask"), "--scheduler") from None
    try:
        security = distributed.Security()
        if (
            address.startswith("tls://")
            and not security.get_connection_args("client")["ssl_context"]
        ):
            raise InputError(message("error.no_certificate"), address)
        client = distributed.Client(address, timeout=10, set_as_default=False, security=security)
    except (OSError, ValueError, RuntimeError) as error:
        raise InputError(message("error.no_scheduler", reason=str(error)[:200]), address) from None
    with client:
        yield client.get_executor(pure=False)
