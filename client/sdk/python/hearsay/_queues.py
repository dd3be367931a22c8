"""The game's messages on their way out, and notices on their way in. Both are bounded."""

from collections import deque
from dataclasses import dataclass

from ._notices import Answered, HearsayError, Lost, Notice, Refused, Stale

PARCEL_OVERHEAD_BYTES = 200
MAX_NOTICES = 65536


@dataclass(slots=True, eq=False)
class Parcel:
    method: str
    call: bytes  # the message from its method on
    seq: int  # 0 for a query
    request: int | None  # while the game awaits a notice
    wants_answer: bool
    alone: bool  # goes once all before it are through, and holds up all after it
    opens_timeline: bool  # a `load`, or a `drop` of the client's world
    refused: bool = False

    @property
    def cost(self) -> int:
        return len(self.call) + PARCEL_OVERHEAD_BYTES


class Outbox:
    """Keeps each parcel, in order, until it is answered and on the daemon's disk."""

    def __init__(self, max_bytes: int) -> None:
        self.sent: deque[Parcel] = deque()
        self.unsent: deque[Parcel] = deque()
        self.awaited: dict[int, Parcel] = {}  # by id, which is new at each sending
        self.writes: dict[int, Parcel] = {}  # by seq
        self.max_bytes = max_bytes
        self.bytes = self.sent_seq = self.durable_seq = 0
        self._giant: Parcel | None = None  # the one that may be over max_bytes

    def __len__(self) -> int:
        return len(self.sent) + len(self.unsent)

    def add(self, parcel: Parcel) -> bool:
        if parcel.cost > self.max_bytes and not self._giant:
            self._giant = parcel
        elif self.bytes + parcel.cost <= self.max_bytes:
            self.bytes += parcel.cost
        else:
            return False
        self.unsent.append(parcel)
        if parcel.seq:
            self.writes[parcel.seq] = parcel
        return True

    def next(self) -> Parcel | None:
        """Counts the next parcel as sent, unless there is none or it has to wait."""
        while self.unsent and self._is_through(self.unsent[0]):
            self._release(self.unsent.popleft())
        if not self.unsent or (self.sent and (self.sent[0].alone or self.unsent[0].alone)):
            return None
        parcel = self.unsent.popleft()
        self.sent.append(parcel)
        self.sent_seq = parcel.seq or self.sent_seq
        return parcel

    def rewind(self) -> None:
        self.unsent.extendleft(reversed(self.sent))
        self.sent.clear()
        self.awaited.clear()
        self.sent_seq = self.durable_seq

    def trim(self) -> None:
        while self.sent and self._is_through(self.sent[0]):
            self._release(self.sent.popleft())

    def largest(self) -> Parcel | None:
        """The sent parcel that is surest to be over the daemon's limit. `import` has its own."""
        suspects = [parcel for parcel in self.sent if not self._is_through(parcel)]
        suspects.sort(key=lambda parcel: 0 if parcel.method == "import" else len(parcel.call))
        return suspects[-1] if suspects else None

    def _is_through(self, parcel: Parcel) -> bool:
        return parcel.refused or (not parcel.wants_answer and parcel.seq <= self.durable_seq)

    def _release(self, parcel: Parcel) -> None:
        self.writes.pop(parcel.seq, None)
        if parcel is self._giant:
            self._giant = None
        else:
            self.bytes -= parcel.cost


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
