"""The client of Hearsay, a daemon that gives game characters a human memory."""

from ._client import Client
from ._notices import (
    Answered,
    HearsayError,
    Interrupted,
    Learned,
    Lost,
    Notice,
    QueueFullError,
    Ready,
    Refused,
    Stale,
    StaleTimelineError,
)

__all__ = [
    "Answered",
    "Client",
    "HearsayError",
    "Interrupted",
    "Learned",
    "Lost",
    "Notice",
    "QueueFullError",
    "Ready",
    "Refused",
    "Stale",
    "StaleTimelineError",
]
