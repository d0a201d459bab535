"""A socket filter (classic BPF, Linux), so that the relay is not woken for reports that it would not use.

Waking costs as much as forwarding several packets, and a browser sends twenty receipts a second. The filter reads only
the first header of an encrypted compound, as `rtcp.only_kind` does, and never drops a compound of several packets.
"""

import ctypes
import socket
import struct

from shelter.media.relay import rtcp

ONE_RECEIPT_IN = 8
"""A power of two."""

_SO_ATTACH_FILTER = 26
_UDP_HEADER = 8
_INSTRUCTION, _PROGRAM = struct.Struct("HBBI"), struct.Struct("HP")
# From linux/bpf_common.h. A is the accumulator, and X the index register.
_LOAD_HALF, _LOAD_BYTE_AT_X, _LOAD_LENGTH, _LOAD_LENGTH_TO_X = 0x28, 0x50, 0x80, 0x81
_ADD, _SUBTRACT, _MULTIPLY, _AND, _COPY_TO_X = 0x04, 0x14, 0x24, 0x54, 0x07
_IF_EQUAL, _IF_AT_LEAST_X, _IF_ANY_BIT, _RETURN = 0x15, 0x3D, 0x45, 0x06


def filter_reports(udp: socket.socket, *, every_receipt: bool) -> None:
    """Drop receiver reports and, unless told otherwise, all but one transport feedback in `ONE_RECEIPT_IN`."""
    # Each row is the operation, the rows to skip if true and if false, and the operand.
    rows = (
        (_LOAD_HALF, 0, 0, _UDP_HEADER + 2),
        (_MULTIPLY, 0, 0, 4),
        (_ADD, 0, 0, _UDP_HEADER + 4 + rtcp.LONGEST_TRAILER),
        (_LOAD_LENGTH_TO_X, 0, 0, 0),
        (_IF_AT_LEAST_X, 0, 12, 0),
        (_LOAD_HALF, 0, 0, _UDP_HEADER),
        (_AND, 0, 0, 0xC0FF),
        (_IF_EQUAL, 8, 0, 0x8000 | rtcp.RECEIVER_REPORT >> 8),
        (_LOAD_HALF, 0, 0, _UDP_HEADER),
        (_AND, 0, 0, 0xDFFF),
        (_IF_EQUAL, 0, 6, 0x8000 | (rtcp.TRANSPORT_FEEDBACK & 31) << 8 | rtcp.TRANSPORT_FEEDBACK >> 8),
        # The last byte counts SRTCP's packets under AES-GCM, and is random under HMAC.
        (_LOAD_LENGTH, 0, 0, 0),
        (_SUBTRACT, 0, 0, 1),
        (_COPY_TO_X, 0, 0, 0),
        (_LOAD_BYTE_AT_X, 0, 0, 0),
        (_IF_ANY_BIT, 0, 1, 0 if every_receipt else ONE_RECEIPT_IN - 1),
        (_RETURN, 0, 0, 0),
        (_RETURN, 0, 0, 0xFFFF),
    )
    program = ctypes.create_string_buffer(b"".join(_INSTRUCTION.pack(*row) for row in rows))
    udp.setsockopt(socket.SOL_SOCKET, _SO_ATTACH_FILTER, _PROGRAM.pack(len(rows), ctypes.addressof(program)))
