"""Delivers each write exactly once.

Every pass over the outbox starts with a `hello`. Writes stay in the outbox until a `sync` of the
same pass covers them, and the daemon skips by `seq` those that an earlier pass got through.
Between two passes that a write was turned away from, other messages may overtake it.
"""

import enum
import itertools
import math
import secrets
import time
from typing import Any

import msgpack

from ._link import CHUNK_BYTES, Link, parse_address
from ._notices import (
    Answered,
    HearsayError,
    Interrupted,
    Learned,
    Lost,
    Map,
    Ready,
    Refused,
    Stale,
    error_from,
    lost_error,
    stale_error,
)
from ._overtaking import Overtaking, call_ahead, gets_through, is_passing
from ._queues import Inbox, Outbox, OutboxEntry
from ._subscriptions import Subscriptions

FIRST_BACKOFF, LONGEST_BACKOFF = 0.025, 1.0
SYNC_INTERVAL = 0.1
MAX_EXCHANGES = 16
REQUEST_HEAD, NOTIFICATION_HEAD = b"\x94\x00", b"\x93\x02"


class Phase(enum.Enum):
    BACKING_OFF = enum.auto()  # with no link, or on one whose write was turned away
    GREETING = enum.auto()
    STREAMING = enum.auto()
    STALE = enum.auto()


class ClientSession:
    def __init__(
        self, address: str, world: str, token: str | None, timeout: float, queue_bytes: int
    ) -> None:
        self.address, self.world, self.timeout = address, world, timeout
        self.outbox, self.inbox = Outbox(queue_bytes), Inbox()
        self.trouble: HearsayError | None = None
        self.ready = False
        self._target, self._token = parse_address(address), token
        self._link: Link | None = None
        self._ids = itertools.count(1)
        self._subscriptions = Subscriptions(world)
        self._own_call: int | None = None  # the id of the session's own `hello` or `sync`
        self._own_call_covers = 0
        self._own_call_at = self._resume_at = self._backoff = 0.0
        self._sync_failed = False
        self._overtaking: Overtaking | None = None  # until the next pass streams
        self._awaiting_sync: dict[int, OutboxEntry] = {}  # writes that overtook, by its id
        self.start_afresh()

    def start_afresh(self) -> None:
        # The daemon may be holding back the old name's writes, for one that has been thrown away.
        self._client = f"py-{secrets.token_hex(16)}"
        self.timeline: int | None = None
        self.phase = Phase.BACKING_OFF
        self._retried_seq = 0  # the seq that must get through before the client is ready
        self._load: OutboxEntry | None = None  # the game's own latest load or drop
        self._before_load: int | None = None  # the timeline
        self._receipt: Map = {}  # for what is on the daemon's disk, as an argument

    def add(self, entry: OutboxEntry) -> bool:
        """False if there is no room."""
        overtakes = self.trouble is not None and gets_through(entry.role, self.trouble)
        if not self.outbox.add(entry, overtakes):
            return False
        if self._overtaking:
            self._overtaking.ahead.append(entry)
        return True

    def hang_up(self) -> None:
        if self._link:
            self._link.close()
        self._link = None

    def run_io(self, wait: float = 0) -> None:
        """Does a bounded share of the work that is due. With none, it waits `wait` seconds."""
        try:
            if self.phase is Phase.BACKING_OFF and time.monotonic() >= self._resume_at:
                self._greet()
            if wait and not self._link:
                time.sleep(wait)
            for turn in range(MAX_EXCHANGES):
                if not self._link or not self._exchange(self._link, 0 if turn else wait):
                    break
        except OSError as cause:
            lost = self._link and self._link.connected
            words = "lost the connection to" if lost else "cannot connect to"
            self._start_over(HearsayError("connection", f"{words} {self.address}: {cause}"))

    def _exchange(self, link: Link, wait: float) -> bool:
        if self.phase is Phase.STREAMING and not link.out:
            self._fill(link, game_is_waiting=wait > 0)
        elif self.phase is Phase.BACKING_OFF and self._overtaking and not link.out:
            self._fill_overtaking(link, self._overtaking)
        moved = link.exchange(wait, expecting=self._own_call is not None)
        while self._link is link and (message := self._read(link)):
            if message[0] == 1:
                self._take_response(*message[1:])
            elif message[1] == "error":
                self._take_error(message[2][0])
            elif message[1] == "learned":
                self.inbox.add(Learned(message[2][0]))
            self.outbox.trim()
        return moved

    def _read(self, link: Link) -> list[Any] | None:
        try:
            message = next(link.messages, None)
        except (ValueError, TypeError) as cause:
            # Such as `data` with a list for a key. Asking again would only bring it back.
            words = f"Python cannot unpack what the daemon sent ({cause})"
            if query := next((each for each in self.outbox.awaited.values() if not each.seq), None):
                self._refuse(query, HearsayError("connection", words))
            raise ConnectionError(words) from cause
        if message is None or (isinstance(message, list) and len(message) in (3, 4)):
            return message
        raise ConnectionError("what it sent is not MessagePack-RPC")

    def _start_own_call(self, link: Link, method: str, args: Map) -> None:
        self._own_call, self._own_call_covers = next(self._ids), self.outbox.sent_seq
        self._own_call_at = link.alive_at = time.monotonic()
        link.out += msgpack.packb([0, self._own_call, method, [args]])

    def _load_in_doubt(self) -> OutboxEntry | None:
        load = self._load
        return load if load and not load.refused and load.seq > self.outbox.durable_seq else None

    def _greet(self) -> None:
        """On a link that is still open, the answer also marks the end of the last pass.

        It names no timeline, as a refusal would not say who began the new one, or what is lost.
        """
        self._link = self._link or Link(self._target, self.timeout)
        args = {"client": self._client, "world": self.world, "token": self._token}
        self._start_own_call(self._link, "hello", {**args, "heartbeat": True, **self._receipt})
        self.phase = Phase.GREETING

    def _start_message(self, link: Link, entry: OutboxEntry, is_request: bool) -> None:
        if entry.opens_timeline and entry is not self._load:
            self._load, self._before_load = entry, self.timeline
        if is_request:
            self.outbox.awaited[wire_id := next(self._ids)] = entry
            link.out += REQUEST_HEAD + msgpack.packb(wire_id)
        else:
            link.out += NOTIFICATION_HEAD

    def _fill_overtaking(self, link: Link, overtaking: Overtaking) -> None:
        while len(link.out) < CHUNK_BYTES and (entry := overtaking.next()):
            self._start_message(link, entry, True)
            link.out += call_ahead(entry)

    def _fill(self, link: Link, game_is_waiting: bool) -> None:
        outbox, entry = self.outbox, None
        while len(link.out) < CHUNK_BYTES and (entry := outbox.next()):
            self._start_message(link, entry, entry.wants_answer)
            link.out += entry.call
        unconfirmed = outbox.sent_seq > outbox.durable_seq
        held_up = outbox.unsent and not entry
        pressing = game_is_waiting or held_up or outbox.bytes > outbox.max_bytes / 4
        # With nothing to confirm, a `sync` still shows whether the daemon is alive.
        interval = SYNC_INTERVAL if unconfirmed or not self.ready else self.timeout / 3
        if unconfirmed and pressing and not self._sync_failed:
            interval = 0
        if self._own_call is None and time.monotonic() - self._own_call_at >= interval:
            self._start_own_call(link, "sync", self._receipt)

    def _report(self, trouble: HearsayError) -> None:
        if not self.trouble or self.trouble.code != trouble.code:
            self.inbox.add(Interrupted(trouble))
        self.trouble, self.ready = trouble, False

    def _rewind(self) -> None:
        self.outbox.rewind()
        self._overtaking = None
        self._awaiting_sync.clear()

    def _back_off(self, trouble: HearsayError) -> None:
        self._report(trouble)
        self.outbox.trim()
        self._rewind()
        self._own_call, self.phase = None, Phase.BACKING_OFF
        self._backoff = min(2 * self._backoff or FIRST_BACKOFF, LONGEST_BACKOFF)
        self._resume_at = time.monotonic() + self._backoff

    def _start_over(self, trouble: HearsayError) -> None:
        self.hang_up()
        self._back_off(trouble)

    def _refuse(self, entry: OutboxEntry, error: HearsayError) -> None:
        self.inbox.add(Refused(entry.request, error, entry.method, entry.seq or None))
        entry.request, entry.refused = None, True
        if entry.seq == self._retried_seq:
            self._retried_seq = 0

    def _go_stale(self) -> None:
        """What is queued happened in a future that the world has abandoned."""
        self.inbox.add(Stale(stale_error()))
        for entry in itertools.chain(self.outbox.sent, self.outbox.unsent):
            if entry.request:
                self._refuse(entry, stale_error())
        self.outbox = Outbox(self.outbox.max_bytes)
        self._rewind()
        self.hang_up()
        self.phase, self.ready, self.trouble, self._own_call = Phase.STALE, False, None, None

    def _take_response(self, wire_id: int, fields: Map | None, result: Map) -> None:
        entry = self.outbox.awaited.pop(wire_id, None)
        if entry and self._overtaking:
            self._take_overtaking_answer(entry, fields, result)
        elif entry and fields:
            self._take_refusal(entry, error_from(fields))
        elif entry:
            self._take_result(entry, result)
        elif wire_id == self._own_call:
            self._end_own_call(error_from(fields) if fields else None, result)
        elif (entry := self._awaiting_sync.pop(wire_id, None)) and not fields:
            self._remove(entry)

    def _take_overtaking_answer(self, entry: OutboxEntry, fields: Map | None, result: Map) -> None:
        """A write that has overtaken is kept until a `sync` of its own is answered.

        Failing that it is sent again. The game's own `drop` is left to the next pass.
        """
        if fields:
            self._take_refusal(entry, error_from(fields))
        else:
            self._take_result(entry, result)
        if entry.refused or not entry.seq:
            self._remove(entry)
        elif self._link and not fields and not entry.opens_timeline:
            self._awaiting_sync[wire_id := next(self._ids)] = entry
            self._link.out += msgpack.packb([0, wire_id, "sync", []])

    def _remove(self, entry: OutboxEntry) -> None:
        if entry.seq == self._retried_seq:
            self._retried_seq = 0
        if entry in self.outbox.with_roles:
            self.outbox.remove(entry)

    def _discard_overtaken(self, drop: OutboxEntry) -> None:
        """The writes that the game's own `drop` overtook were for the world that it deleted."""
        words = "the game dropped the world while this write was waiting"
        for entry in self.outbox.remove_overtaken(drop):
            if entry.request:
                self._refuse(entry, HearsayError("stale_timeline", words))

    def _take_result(self, entry: OutboxEntry, result: Map) -> None:
        if entry.opens_timeline and "timeline" not in result:  # a duplicate that began none
            lost = HearsayError("connection", "the daemon refused this, and its reason was lost")
            self._refuse(entry, lost)
            return
        if entry.opens_timeline:
            self.timeline = result["timeline"]
            self._discard_overtaken(entry)
        self._subscriptions.note(entry)
        if entry.request:
            self.inbox.add(Answered(entry.request, result))
        entry.request, entry.wants_answer = None, False

    def _take_refusal(self, entry: OutboxEntry, error: HearsayError) -> None:
        elsewhere = entry.method == "drop" and not entry.opens_timeline
        if error.code == "stale_timeline" and not elsewhere:
            self._go_stale()
        elif not is_passing(error) or not (entry.seq or entry.method == "sync"):
            self._refuse(entry, error)
        elif not self._overtaking:  # or else it was not its turn
            self._hold(entry, error)

    def _hold(self, entry: OutboxEntry, error: HearsayError) -> None:
        """Others overtake it only once it was refused alone, with nothing else on the wire."""
        self._back_off(error)
        if entry.alone:
            self._overtaking = Overtaking(self.outbox, error)
        entry.alone = True  # or each retry would have the whole queue refused
        self._retried_seq = entry.seq

    def _take_error(self, fields: Map) -> None:
        error = error_from(fields)
        if "method" not in fields:  # the daemon is hanging up
            if error.code == "too_large" and (culprit := self.outbox.largest()):
                self._refuse(culprit, error)
            self._start_over(error)
        elif "seq" not in fields:
            self.inbox.add(Refused(None, error, fields["method"]))
            if (error.code, fields["method"]) == ("overloaded", "subscribe"):
                self._renew_subscriptions()
        elif self.phase is Phase.STREAMING and (entry := self.outbox.writes.get(fields["seq"])):
            self._take_refusal(entry, error)

    def _end_own_call(self, error: HearsayError | None, result: Map) -> None:
        greeting = self.phase is Phase.GREETING
        self._own_call, self._sync_failed = None, bool(error) and not greeting
        if not error:
            self._take_receipt(result)
        if error and greeting:
            self._start_over(error)
        elif error and is_passing(error) and self.outbox.held_up:
            self._back_off(error)
            self._overtaking = Overtaking(self.outbox, error)
        elif error:  # the writes stay applied, and the daemon keeps trying its disk
            self._report(error)
        elif not greeting:
            self.outbox.durable_seq = self._own_call_covers
            if not self.ready and self._own_call_covers >= self._retried_seq:
                self.ready, self.trouble, self._backoff = True, None, 0
                self.inbox.add(Ready())
        else:
            self._take_hello_result(result)

    def _take_receipt(self, result: Map) -> None:
        self._receipt = {"receipt": result["receipt"]} if "receipt" in result else {}
        if (kept := result.get("lost_after")) is not None:
            self.inbox.add(Lost(lost_error(kept), kept))

    def _take_hello_result(self, result: Map) -> None:
        """The game's own load may or may not have happened. It is sent again, for its answer."""
        load = self._load_in_doubt()
        expected = self._before_load if load else self.timeline
        own = load and result.get("timeline_seq") == load.seq
        if expected not in (None, result["timeline"]) and not own:
            self._go_stale()
            return
        if load:
            load.wants_answer = True
        if load and own:
            self._discard_overtaken(load)
        self._rewind()
        self.timeline, self.phase = result["timeline"], Phase.STREAMING
        self._own_call_at = -math.inf  # a `sync` is due at once
        self._renew_subscriptions()

    def _renew_subscriptions(self) -> None:
        assert self._link
        self._link.out += self._subscriptions.renewals()
