"""One socket to the daemon, on which nothing blocks."""

import errno
import os
import selectors
import socket
import threading
import time
from concurrent.futures import Future
from typing import Any

import msgpack

CHUNK_BYTES = 64 << 10
MAX_ANSWER_BYTES = 256 << 20

Address = str | tuple[str, int]  # a Unix socket's path, or a host and a port
Candidates = list[tuple[int, Any]]


def parse_address(text: str) -> Address:
    if text.startswith("unix:"):
        return text.removeprefix("unix:")
    host, _, port = text.rpartition(":")
    if not host or not port.isdecimal() or int(port) > 65535:
        raise ValueError(
            f"{text!r} is not an address; write HOST:PORT, such as 127.0.0.1:7433, or unix:PATH"
        )
    return host.strip("[]"), int(port)


def look_up(address: Address) -> Future[Candidates]:
    """The system's resolver blocks, so it gets a thread."""
    found: Future[Candidates] = Future()

    def resolve(host: str, port: int) -> None:
        try:
            answers = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
            found.set_result([(answer[0], answer[4]) for answer in answers])
        except (OSError, UnicodeError) as error:
            found.set_exception(OSError(f"cannot find the host {host!r}: {error}"))

    if isinstance(address, str):
        found.set_result([(socket.AF_UNIX, address)])
    else:
        threading.Thread(target=resolve, args=address, daemon=True).start()
    return found


class Link:
    """What is added to `out` goes once it has connected. Every failure is an OSError."""

    def __init__(self, address: Address, timeout: float) -> None:
        self.out = bytearray()
        self.connected = False
        self.alive_at = time.monotonic()  # the daemon's last sign of life
        self.messages = msgpack.Unpacker(
            max_buffer_size=MAX_ANSWER_BYTES, strict_map_key=False, unicode_errors="replace"
        )
        self._timeout = timeout
        self._candidates = look_up(address)
        self._socket: socket.socket | None = None
        self._selector = selectors.DefaultSelector()

    def close(self) -> None:
        self._drop_socket()
        self._selector.close()

    def exchange(self, wait: float, expecting: bool) -> bool:
        """Moves some bytes either way. False if there was nothing to do within `wait` seconds."""
        if not self.connected:
            return self._dial(wait)
        assert self._socket
        writing = selectors.EVENT_WRITE if self.out else 0
        self._selector.modify(self._socket, selectors.EVENT_READ | writing)
        ready = self._selector.select(wait)
        if not ready:
            if expecting or self.out:
                self._check_patience()
            return False
        try:
            if ready[0][1] & selectors.EVENT_READ:
                self._receive(self._socket)
            else:
                self._transmit(self._socket)
        except BlockingIOError:
            return False
        return True

    def _receive(self, channel: socket.socket) -> None:
        received = channel.recv(CHUNK_BYTES)
        if not received:
            raise ConnectionError("it closed the connection")
        self.messages.feed(received)
        self.alive_at = time.monotonic()

    def _transmit(self, channel: socket.socket) -> None:
        del self.out[: channel.send(self.out)]
        # A socket's buffer takes a trickle from anybody, but only a live daemon clears a backlog.
        if self.out:
            self.alive_at = time.monotonic()

    def _check_patience(self) -> None:
        if time.monotonic() - self.alive_at > self._timeout:
            raise TimeoutError("it did not answer in time")

    def _dial(self, wait: float) -> bool:
        if not self._candidates.done():
            if wait:
                time.sleep(wait)
            return False
        candidates = self._candidates.result()
        try:
            channel = self._socket or self._try(*candidates.pop(0))
            if not self._selector.select(wait):
                self._check_patience()
                return False
            if cause := channel.getsockopt(socket.SOL_SOCKET, socket.SO_ERROR):
                raise OSError(cause, os.strerror(cause))
        except OSError:
            self._drop_socket()
            if not candidates:
                raise
            return True
        self.connected = True
        self.alive_at = time.monotonic()
        return True

    def _try(self, family: int, target: Any) -> socket.socket:
        channel = self._socket = socket.socket(family, socket.SOCK_STREAM)
        self._selector.register(channel, selectors.EVENT_WRITE)
        channel.setblocking(False)
        self.alive_at = time.monotonic()
        if not isinstance(target, str):
            channel.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        cause = channel.connect_ex(target)
        if cause not in (0, errno.EINPROGRESS, errno.EWOULDBLOCK):
            raise OSError(cause, os.strerror(cause))
        return channel

    def _drop_socket(self) -> None:
        if self._socket:
            self._selector.unregister(self._socket)
            self._socket.close()
        self._socket = None
