"""Length-prefixed frames on a pipe. An empty frame says "still working"."""

from struct import Struct
from typing import IO

_LENGTH = Struct("=Q")
MAX_FRAME = 512 << 20


def write_frame(stream: IO[bytes], payload: bytes | bytearray) -> None:
    stream.writelines((_LENGTH.pack(len(payload)), payload))
    stream.flush()


def read_frame(stream: IO[bytes]) -> bytes:
    """Returns the next frame's payload. Raises EOFError if the stream ends, or announces more than
    MAX_FRAME."""
    header = stream.read(_LENGTH.size)
    if len(header) < _LENGTH.size:
        raise EOFError
    (length,) = _LENGTH.unpack(header)
    if length > MAX_FRAME or len(payload := stream.read(length)) < length:
        raise EOFError
    return payload
