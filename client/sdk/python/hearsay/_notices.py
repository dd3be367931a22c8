"""Errors, and what `Client.poll` brings."""

from dataclasses import dataclass
from typing import Any

Map = dict[str, Any]


class HearsayError(Exception):
    """`code` is one of the protocol's, or "connection", "overflow", "timeout" or "lost".

    For a question that cannot be read, `text` is a line for the NPC to say.
    """

    def __init__(
        self, code: str, message: str, field: str | None = None, text: str | None = None
    ) -> None:
        super().__init__(code, message, field, text)
        self.code = code
        self.message = message
        self.field = field
        self.text = text

    def __str__(self) -> str:
        return f"{self.code}: {self.message}"


class QueueFullError(HearsayError):
    """There was no room for a message, and it was dropped."""


class StaleTimelineError(HearsayError):
    """Somebody else loaded or dropped the world. See `Client.join_timeline`."""


def error_from(fields: Map) -> HearsayError:
    return HearsayError(fields["code"], fields["message"], fields.get("field"), fields.get("text"))


def stale_error() -> StaleTimelineError:
    return StaleTimelineError(
        "stale_timeline",
        "somebody else has loaded, dropped or restored the world; once the game has gone back "
        "too, call join_timeline",
    )


def lost_error(kept: int) -> HearsayError:
    return HearsayError(
        "lost",
        "the daemon's data has gone back, as when a backup is restored: whatever this client had "
        f"synced after its write {kept} is gone",
    )


@dataclass(frozen=True)
class Answered:
    request: int
    result: Map


@dataclass(frozen=True)
class Refused:
    """A request failed, or else the streamed write that `send` numbered `seq` did."""

    request: int | None
    error: HearsayError
    method: str | None = None
    seq: int | None = None


@dataclass(frozen=True)
class Learned:
    """What a mind has learnt, for a subscriber."""

    value: Map


@dataclass(frozen=True)
class Ready:
    """The daemon is taking writes, for the first time or again."""


@dataclass(frozen=True)
class Interrupted:
    """The daemon is not taking writes. The client queues them, and keeps trying."""

    error: HearsayError


@dataclass(frozen=True)
class Stale:
    """The world has left this client's timeline, and the queue has been thrown away."""

    error: HearsayError


@dataclass(frozen=True)
class Lost:
    """The daemon's data has gone back: synced writes after the one numbered `seq` are gone."""

    error: HearsayError
    seq: int


Notice = Answered | Refused | Learned | Ready | Interrupted | Stale | Lost
