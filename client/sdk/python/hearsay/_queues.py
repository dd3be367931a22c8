"""The game's messages on their way out, and notices on their way in. Both are bounded."""

import enum
from collections import deque
from dataclasses import dataclass

from ._notices import Answered, HearsayError, Lost, Notice, Refused, Stale

ENTRY_OVERHEAD_BYTES = 200
# Or a full queue would keep out the very calls that empty it.
OVERTAKING_BYTES = 256 << 10
MAX_NOTICES = 65536


class Role(enum.Enum):
    """What a call may pass, and what may pass it, while the daemon is turning a write away."""

    IN_TURN = enum.auto()
    QUERY = enum.auto()
    FREES_MEMORY = enum.auto()
    UNSAVE = enum.auto()
    DROP = enum.auto()
    USES_SAVE = enum.auto()
    COPIES = enum.auto()


@dataclass(slots=True, eq=False)
class OutboxEntry:
    method: str
    call: bytes  # the message from its method on
    seq: int  # 0 for a query
    request: int | None  # while the game awaits a notice
    wants_answer: bool
    alone: bool  # goes once all before it are through, and holds up all after it
    opens_timeline: bool  # a `load`, or a `drop` of the client's world
    role: Role
    refused: bool = False

    @property
    def cost(self) -> int:
        return len(self.call) + ENTRY_OVERHEAD_BYTES


class Outbox:
    """Keeps each entry, in order, until it is answered and on the daemon's disk."""

    def __init__(self, max_bytes: int) -> None:
        self.sent: deque[OutboxEntry] = deque()
        self.unsent: deque[OutboxEntry] = deque()
        self.awaited: dict[int, OutboxEntry] = {}  # by id, which is new at each sending
        self.writes: dict[int, OutboxEntry] = {}  # by seq
        self.with_roles: dict[OutboxEntry, None] = {}  # all but those IN_TURN, in order
        self.max_bytes = max_bytes
        self.bytes = self.sent_seq = self.durable_seq = 0
        self._oversized: OutboxEntry | None = None  # the one that may be over max_bytes

    def __len__(self) -> int:
        return len(self.sent) + len(self.unsent)

    def add(self, entry: OutboxEntry, overtakes: bool) -> bool:
        if entry.cost > self.max_bytes and not self._oversized:
            self._oversized = entry
        elif self.bytes + entry.cost <= self.max_bytes + overtakes * OVERTAKING_BYTES:
            self.bytes += entry.cost
        else:
            return False
        self.unsent.append(entry)
        if entry.seq:
            self.writes[entry.seq] = entry
        if entry.role is not Role.IN_TURN:
            self.with_roles[entry] = None
        return True

    @property
    def held_up(self) -> bool:
        """Whether the next entry has to wait until others are through."""
        return bool(self.unsent and self.sent and (self.sent[0].alone or self.unsent[0].alone))

    def next(self) -> OutboxEntry | None:
        """Counts the next entry as sent, unless there is none or it has to wait."""
        while self.unsent and self._is_through(self.unsent[0]):
            self._release(self.unsent.popleft())
        if not self.unsent or self.held_up:
            return None
        entry = self.unsent.popleft()
        self.sent.append(entry)
        self.sent_seq = entry.seq or self.sent_seq
        return entry

    def rewind(self) -> None:
        self.unsent.extendleft(reversed(self.sent))
        self.sent.clear()
        self.awaited.clear()
        self.sent_seq = self.durable_seq

    def trim(self) -> None:
        while self.sent and self._is_through(self.sent[0]):
            self._release(self.sent.popleft())

    def remove(self, entry: OutboxEntry) -> None:
        """One that is unsent, and is most likely the first or among the last."""
        if self.unsent[0] is entry:
            self.unsent.popleft()
        else:
            del self.unsent[
                -next(n for n, at in enumerate(reversed(self.unsent), 1) if at is entry)
            ]
        self._release(entry)

    def remove_overtaken(self, drop: OutboxEntry) -> list[OutboxEntry]:
        """Takes out the unsent writes before it, except the drops of other worlds."""
        overtaken, kept = [], []
        while self.unsent and self.unsent[0].seq < drop.seq:
            entry = self.unsent.popleft()
            if entry.seq and entry.role is not Role.DROP:
                overtaken.append(entry)
                self._release(entry)
            else:
                kept.append(entry)
        self.unsent.extendleft(reversed(kept))
        return overtaken

    def largest(self) -> OutboxEntry | None:
        """The sent entry that is surest to be over the daemon's limit. `import` has its own."""
        sent = self.sent or self.awaited.values()  # those that overtake do not count as sent
        suspects = [entry for entry in sent if not self._is_through(entry)]
        suspects.sort(key=lambda entry: 0 if entry.method == "import" else len(entry.call))
        return suspects[-1] if suspects else None

    def _is_through(self, entry: OutboxEntry) -> bool:
        return entry.refused or (not entry.wants_answer and entry.seq <= self.durable_seq)

    def _release(self, entry: OutboxEntry) -> None:
        self.writes.pop(entry.seq, None)
        self.with_roles.pop(entry, None)
        if entry is self._oversized:
            self._oversized = None
        else:
            self.bytes -= entry.cost


class Inbox:
    """While it is full, notices that the game did not ask for are dropped, and one says so."""

    def __init__(self) -> None:
        self._notices: list[Notice] = []
        self._outcomes: dict[int, Answered | Refused] = {}
        self._overflowed = False

    @property
    def full(self) -> bool:
        return len(self._notices) >= MAX_NOTICES

    def add(self, notice: Notice) -> None:
        if isinstance(notice, Answered | Refused) and notice.request:
            self._outcomes[notice.request] = notice
        elif self.full and not isinstance(notice, Stale | Lost):
            if self._overflowed:
                return
            self._overflowed = True
            message = f"notices were dropped, because {MAX_NOTICES} of them were waiting for poll"
            notice = Refused(None, HearsayError("overflow", message))
        self._notices.append(notice)

    def take(self, request: int) -> Answered | Refused | None:
        outcome = self._outcomes.pop(request, None)
        if outcome:
            self._notices.remove(outcome)
        return outcome

    def take_all(self) -> list[Notice]:
        notices, self._notices = self._notices, []
        self._outcomes.clear()
        self._overflowed = False
        return notices
