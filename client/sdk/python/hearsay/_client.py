"""The client as a game sees it."""

import itertools
import time
from collections.abc import Mapping
from types import TracebackType
from typing import Any

import msgpack

from ._client_session import ClientSession, Phase
from ._link import CHUNK_BYTES
from ._notices import HearsayError, Map, Notice, QueueFullError, Refused, stale_error
from ._overtaking import role_of
from ._queues import OutboxEntry
from ._subscriptions import spell

# fmt: off
WRITES = frozenset({
    "advance", "announce", "begin", "configure", "context", "converse", "do", "drop", "entity",
    "erase", "forget", "implant", "import", "inquire", "load", "merge", "mingle", "observe",
    "pin", "relate", "retire", "save", "say", "see", "stop", "tell", "unsave",
})
QUERIES = frozenset({
    "ask", "associate", "backup", "believes", "brief", "checkpoint", "concepts", "describe",
    "digest", "export", "groups", "hello", "knows", "notices", "npcs", "opinion", "opinions",
    "recall", "rumours", "saves", "search", "stats", "status", "stm", "story", "subscribe", "sync",
    "trace", "unsubscribe", "when", "where", "who", "why", "worlds",
})
# fmt: on
ROUTING = frozenset({"seq", "client", "timeline", "overtake", "world"})
# The daemon does not say which message was too large for it, so the likely ones go alone.
ALONE_BYTES = 1 << 20
WAIT_STEP = 0.005

Args = Mapping[str, Any] | None


def as_plain(value: Any) -> Any:
    """An embedding usually comes as an array, such as NumPy's."""
    if not hasattr(value, "tolist"):
        raise TypeError(f"a value of the type {type(value).__name__} cannot be sent")
    return value.tolist()


class Client:
    """A connection for a game loop, and for one thread at a time.

    `send`, `request` and `poll` never wait, and the daemon need not be running yet. Each write
    takes effect exactly once, whatever befalls the daemon. Arguments are a mapping, keywords, or
    both; a keyword loses a trailing underscore, so `with_` is `with`.

    `timeout` is how many seconds the daemon may stay silent, and the longest that `call`, `sync`
    and `close` wait. `queue_bytes` is the room for what is not yet on the daemon's disk.
    """

    def __init__(
        self,
        address: str = "127.0.0.1:7433",
        *,
        world: str = "default",
        token: str | None = None,
        timeout: float = 10.0,
        queue_bytes: int = 16 << 20,
    ) -> None:
        self._session = ClientSession(address, world, token, timeout, queue_bytes)
        self._packer = msgpack.Packer(default=as_plain)
        self._requests = itertools.count(1)
        self._last_seq = self._bytes_since_io = 0
        self._closed = False

    def __enter__(self) -> "Client":
        return self

    def __exit__(
        self,
        kind: type[BaseException] | None,
        error: BaseException | None,
        trace: TracebackType | None,
    ) -> None:
        try:
            self.close()
        except HearsayError:
            if not error:  # which would otherwise be hidden
                raise

    @property
    def ready(self) -> bool:
        """Whether the daemon is taking writes."""
        return self._session.ready

    @property
    def stale(self) -> bool:
        return self._session.phase is Phase.STALE

    @property
    def timeline(self) -> int | None:
        return self._session.timeline

    @property
    def queued(self) -> int:
        """How many messages are not yet answered or on disk."""
        return len(self._session.outbox)

    def send(self, method: str, args: Args = None, /, **keywords: Any) -> int:
        """Streams a write, and gives its `seq`. Raises QueueFullError or StaleTimelineError.

        Any other method gives 0, and its result is dropped.
        """
        return self._post(method, args, keywords, None).seq

    def request(self, method: str, args: Args = None, /, **keywords: Any) -> int:
        """Calls any method, and gives the number that its notice will bear. Raises like `send`."""
        request = next(self._requests)
        self._post(method, args, keywords, request)
        return request

    def poll(self) -> list[Notice]:
        """Does the sending, receiving and reconnecting. Call it once a tick."""
        self._run_io(0)
        return self._session.inbox.take_all()

    def join_timeline(self) -> None:
        """After `Stale`, makes what is sent from now on part of the world's current timeline."""
        if self.stale:
            self._session.start_afresh()

    def call(self, method: str, args: Args = None, /, **keywords: Any) -> Map:
        """Waits for the result. After a "timeout" it is still queued, and ends in a notice."""
        request = self.request(method, args, **keywords)
        began = time.monotonic()
        while not (outcome := self._session.inbox.take(request)):
            self._wait_a_little(began)
        if isinstance(outcome, Refused):
            raise outcome.error
        return outcome.result

    def sync(self) -> None:
        """Waits until every earlier write is on disk or has been refused."""
        began = time.monotonic()
        while self.queued:
            self._wait_a_little(began)
        if self.stale:
            raise stale_error()

    def close(self) -> None:
        """Waits to send what is left, and raises HearsayError if it could not."""
        try:
            if self.queued and not self._closed:
                self.sync()
        finally:
            self._closed = True
            self._session.hang_up()

    def _run_io(self, wait: float) -> None:
        self._bytes_since_io = 0
        if not self._closed:
            self._session.run_io(wait)

    def _wait_a_little(self, began: float) -> None:
        timeout, trouble = self._session.timeout, self._session.trouble
        if self._closed or time.monotonic() - began >= timeout:
            cause = f": {trouble.message}" if trouble else ""
            raise HearsayError("timeout", f"the daemon was not done within {timeout:g} s{cause}")
        self._run_io(WAIT_STEP)

    def _post(self, method: str, given: Args, keywords: Map, request: int | None) -> OutboxEntry:
        if self._closed:
            raise ValueError("the client is closed")
        if self.stale:
            raise stale_error()
        args = {**(given or {}), **{key.rstrip("_"): value for key, value in keywords.items()}}
        entry = self._wrap(method, args, request)
        if request and self._session.inbox.full:
            raise QueueFullError("overflow", "too many notices are waiting for poll")
        if not self._session.add(entry):
            raise QueueFullError("overflow", "the queue is full of what the daemon has not taken")
        self._last_seq = entry.seq or self._last_seq
        # A busy tick sends as it goes, because one socket's buffer may not hold all of it.
        self._bytes_since_io += len(entry.call)
        if self._bytes_since_io >= CHUNK_BYTES:
            self._run_io(0)
        return entry

    def _wrap(self, method: str, args: Map, request: int | None) -> OutboxEntry:
        if method == "hello":
            raise ValueError("the client says `hello` by itself")
        # A method that is newer than this client is taken for a write if it is streamed.
        seq = self._last_seq + 1 if method in WRITES or not (request or method in QUERIES) else 0
        if seq:
            for name in ROUTING.intersection(args):
                if (method, name) != ("drop", "world"):
                    raise ValueError(f"the client sets a write's `{name}`, so leave it out")
            args = {"seq": seq, **args}
        call = self._packer.pack(method) + self._packer.pack([args])
        if len(call) > ALONE_BYTES:
            self._packer = msgpack.Packer(default=as_plain)  # it would keep that much room
        opens_timeline = method == "load" or (
            method == "drop" and spell(args.get("world")) == spell(self._session.world)
        )
        wants_answer = bool(request) or method not in WRITES or opens_timeline
        alone = opens_timeline or len(call) > ALONE_BYTES
        role = role_of(method, seq > 0)
        return OutboxEntry(method, call, seq, request, wants_answer, alone, opens_timeline, role)
