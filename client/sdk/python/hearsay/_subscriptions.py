"""The subscriptions that the daemon has granted, to be asked for again on each new connection."""

from typing import Any

import msgpack

from ._queues import OutboxEntry


def spell(name: Any) -> str | None:
    """The daemon takes an id for its text, so 7, 7.0, b"7" and "7" are the same."""
    if isinstance(name, int | float):
        return str(int(name))
    return name.decode() if isinstance(name, bytes) else name


class Subscriptions:
    def __init__(self, world: str) -> None:
        self._world = world
        self._granted: set[tuple[str, str | None, str | None]] = set()

    def note(self, entry: OutboxEntry) -> None:
        """Takes any call that has been answered."""
        if entry.method not in ("subscribe", "unsubscribe"):
            return
        # As they were sent, because the game's own value, such as an enum, may print otherwise.
        _, [args] = msgpack.unpackb(b"\x92" + entry.call)
        world, npc, subject = (spell(args.get(key)) for key in ("world", "npc", "subject"))
        world = world or self._world
        if entry.method == "subscribe":
            self._granted.add((world, npc, subject))
        elif npc is None and subject is None:
            self._granted = {topic for topic in self._granted if topic[0] != world}
        else:
            self._granted.discard((world, npc, subject))

    def renewals(self) -> bytes:
        return b"".join(
            msgpack.packb([2, "subscribe", [{"world": world, "npc": npc, "subject": subject}]])
            for world, npc, subject in self._granted
        )
