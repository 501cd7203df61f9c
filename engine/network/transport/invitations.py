"""Invitations, and the secrets behind them."""

import base64
import binascii
import hashlib
import re
import secrets
from ipaddress import IPv4Address
from typing import Literal, NamedTuple, get_args

from zmq import curve_public
from zmq.utils import z85

from engine.core.errors import InputError
from engine.core.files.disk import explaining_os_errors, read_bytes
from engine.core.folders import user_folder
from engine.core.texts.message import excerpt, message

Role = Literal["play", "watch", "link"]
ROLES: tuple[Role, ...] = get_args(Role)
_FORM = re.compile(r"(?i:neonoe://(play|watch|link))@([\d.]{7,15}):(\d{1,5})/([\w-]{67})", re.ASCII)


def derive(secret: bytes, purpose: str | bytes) -> bytes:
    """Returns a key for one purpose, from which the secret cannot be worked out."""
    return hashlib.blake2b(
        purpose.encode() if isinstance(purpose, str) else purpose, key=secret, digest_size=32
    ).digest()


def public_key(secret_key: bytes) -> bytes:
    return z85.decode(curve_public(z85.encode(secret_key)))


def checked_host(host: str) -> str:
    """Returns the address if it is that of one computer, in IPv4. Raises InputError if not."""
    try:
        address = IPv4Address(host)
    except ValueError:
        address = None
    if address is None or address.is_unspecified or address.is_multicast:
        raise InputError(message("error.address", address=excerpt(host)))
    return host


class Invitation(NamedTuple):
    """What lets a guest into a hosted world, in one role.

    Its holder connects with keys that derive from the secret, which the host knows.
    """

    role: str
    address: str  # a.b.c.d:port
    host_key: bytes
    secret: bytes  # 16 bytes

    @property
    def guest_key(self) -> bytes:
        return derive(self.secret, "guest")

    @property
    def is_local(self) -> bool:
        """Whether it leads to the computer that uses it."""
        return self.address.startswith("127.")

    def __str__(self) -> str:
        keys = self.host_key + self.secret
        code = base64.urlsafe_b64encode(keys + binascii.crc_hqx(keys, 0).to_bytes(2)).decode()
        return f"neonoe://{self.role}@{self.address}/{code.rstrip('=')}"

    @classmethod
    def parse(cls, text: str) -> "Invitation":
        """Reads an invitation, which may have been quoted or wrapped on its way."""
        found = _FORM.search("".join(text[:2000].split()))
        keys = base64.urlsafe_b64decode(found[4] + "=") if found else b""
        if not found or binascii.crc_hqx(keys, 0) or not 0 < int(found[3]) < 65536:
            raise InputError(message("error.invitation"))
        address = f"{checked_host(found[2])}:{int(found[3])}"
        return cls(found[1].lower(), address, keys[:32], keys[32:48])


def kept_secret(name: str, renew: bool = False) -> bytes:
    """A secret of this user's, made on first use."""
    path = user_folder() / "network" / name
    with explaining_os_errors("error.cannot_write", path):
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        if renew or not path.exists() or path.stat().st_size != 32:
            path.touch(0o600)
            path.write_bytes(secrets.token_bytes(32))
    return read_bytes(path, 1)
