"""Compresses a stream event by event, so that none is held back.

A compressor takes 256 kB, which thousands of idle streams could not each keep. So every event is
compressed alone, into blocks that continue one gzip file. Its size then depends on no other event either.
"""

import struct
import zlib

_HEADER = b"\x1f\x8b\x08\x00\x00\x00\x00\x00\x00\xff"  # RFC 1952, with no name and no date
# A smaller window and table than the default's are quicker to set up, and do as well on a few kilobytes.
_RAW_WINDOW, _MEMORY_LEVEL = -12, 4


class Gzip:
    def __init__(self) -> None:
        self._checksum = self._size = 0
        self._unsent = _HEADER

    def pack(self, event: bytes, is_last: bool) -> bytes:
        self._checksum, self._size = zlib.crc32(event, self._checksum), (self._size + len(event)) % 2**32
        compressor = zlib.compressobj(zlib.Z_BEST_SPEED, wbits=_RAW_WINDOW, memLevel=_MEMORY_LEVEL)
        packed, self._unsent = self._unsent + compressor.compress(event), b""
        if is_last:
            return packed + compressor.flush() + struct.pack("<II", self._checksum, self._size)
        return packed + compressor.flush(zlib.Z_SYNC_FLUSH)
