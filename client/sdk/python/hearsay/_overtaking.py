"""Which messages go ahead while the daemon is turning a write away."""

from collections import deque

import msgpack

from ._notices import HearsayError
from ._queues import Outbox, OutboxEntry, Role
from ._subscriptions import spell

ROLES = {
    **dict.fromkeys(("advance", "configure", "retire"), Role.FREES_MEMORY),
    "unsave": Role.UNSAVE,
    "drop": Role.DROP,
    **dict.fromkeys(("save", "load"), Role.USES_SAVE),
    **dict.fromkeys(("backup", "export"), Role.COPIES),
    **dict.fromkeys(("sync", "checkpoint", "digest"), Role.IN_TURN),
}


def role_of(method: str, is_write: bool) -> Role:
    return ROLES.get(method, Role.IN_TURN if is_write else Role.QUERY)


def is_passing(trouble: HearsayError) -> bool:
    """Whether it asks for the write to be sent again later."""
    if trouble.code == "storage_failed":
        return trouble.field != "id"  # an `erase` that has been applied names its field
    return trouble.code == "overloaded"


def gets_through(role: Role, trouble: HearsayError) -> bool:
    """Unless an earlier call stands in its way."""
    if role is Role.FREES_MEMORY:  # the limit on worlds names its field
        return trouble.code == "overloaded" and trouble.field != "world"
    return role in (Role.QUERY, Role.UNSAVE, Role.DROP) and is_passing(trouble)


def call_ahead(entry: OutboxEntry) -> bytes:
    """The entry's message from its method on, which for a write asks to overtake."""
    if not entry.seq:
        return entry.call
    unpacker = msgpack.Unpacker(max_buffer_size=len(entry.call))
    unpacker.feed(entry.call)
    unpacker.skip()
    unpacker.read_array_header()
    start, count = unpacker.tell(), unpacker.read_map_header()
    added = msgpack.Packer().pack_map_header(count + 1) + msgpack.packb("overtake") + b"\xc3"
    return b"".join((entry.call[:start], added, entry.call[unpacker.tell() :]))


def save_name(entry: OutboxEntry) -> str | None:
    try:
        _, [args] = msgpack.unpackb(b"\x92" + entry.call)
        name = args.get("name")
        return spell(name) if isinstance(name, str | bytes | int) else None
    except ValueError:  # the daemon will refuse it too
        return None


class Overtaking:
    """One walk over the outbox, between two tries of the held write."""

    def __init__(self, outbox: Outbox, trouble: HearsayError) -> None:
        self._outbox = outbox
        self.ahead = deque(outbox.with_roles)  # the session adds those that come later
        self._frees_memory = gets_through(Role.FREES_MEMORY, trouble)
        self._frees_disk, self._passed_load = True, False
        self._needed_saves: set[str | None] = set()

    def next(self) -> OutboxEntry | None:
        while self.ahead:
            entry = self.ahead.popleft()
            if entry in self._outbox.with_roles and not entry.refused and self._may_go(entry):
                return entry
        return None

    def _may_go(self, entry: OutboxEntry) -> bool:
        """Nothing may change what a waiting call is to keep, or land on an earlier timeline."""
        match entry.role:
            case Role.QUERY:
                return True
            case Role.FREES_MEMORY:
                return self._frees_memory
            case Role.UNSAVE:
                return self._frees_disk and save_name(entry) not in self._needed_saves
            case Role.DROP:
                goes = self._frees_disk and not (entry.opens_timeline and self._passed_load)
                if entry.opens_timeline:
                    self._frees_memory = self._frees_disk = False
                return goes
            case Role.USES_SAVE:
                self._frees_memory = False
                self._passed_load |= entry.opens_timeline
                self._needed_saves.add(save_name(entry))
            case Role.COPIES:
                self._frees_memory = self._frees_disk = False
        return False
