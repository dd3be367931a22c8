"""A sample game server: five villagers work, steal and gossip, and one tells each day's story.

It reads HEARSAY_CONNECT, HEARSAY_TOKEN_FILE and GAME_TICK_SECONDS. A tick is an hour of the game.
"""

import os
import random
import signal
import time
from pathlib import Path

import hearsay

HOUR = 3600
TRADES = {
    "Marta": ("bake bread", "the bakery"),
    "Tom": ("shoe horses", "the forge"),
    "Nan": ("spin wool", "the cottage"),
    "Osric": ("grind flour", "the mill"),
    "Wren": ("sweep", "the square"),
}


def play_hour(client: hearsay.Client, hour: int) -> None:
    t = hour * HOUR
    one, other = random.Random(hour).sample(list(TRADES), 2)
    client.send("advance", t=t)
    match hour % 24:
        case 8:
            for name, (task, place) in TRADES.items():
                client.send("do", actor=name, task=task, place=place, t=t, end=t + 8 * HOUR)
        case 17:
            theft = {"task": "steal", "objects": "seed cake", "importance": 0.8, "valence": -0.7}
            client.send("do", theft, actor=one, witnesses=other, place="the bakery", t=t)
        case 18 | 19 | 20:
            client.send("converse", npc=one, other=other, place="the inn", t=t)
        case 22:
            client.request("story", npc=one, when="today", person="third")


def report(notice: hearsay.Notice) -> None:
    match notice:
        case hearsay.Answered(_, result):
            print(result["text"])
        case hearsay.Interrupted(error):
            print(f"Hearsay is away, and the game goes on: {error}")
        case hearsay.Refused(_, error) | hearsay.Stale(error) | hearsay.Lost(error):
            raise error


def main() -> None:
    address = os.environ.get("HEARSAY_CONNECT", "127.0.0.1:7433")
    token_file = os.environ.get("HEARSAY_TOKEN_FILE")
    token = Path(token_file).read_text().strip() if token_file else None
    tick_seconds = float(os.environ.get("GAME_TICK_SECONDS", "0.5"))
    stops: list[int] = []
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda received, _: stops.append(received))

    # Leaving the block waits until all that was sent is on Hearsay's disk.
    with hearsay.Client(address, token=token) as client:
        # A real game has a save of its own. This one carries on from Hearsay's clock.
        hour = client.call("advance", t=0)["clock"] // HOUR
        print(f"Starting after hour {hour}")
        while not stops:
            hour += 1
            play_hour(client, hour)
            for notice in client.poll():
                report(notice)
            time.sleep(tick_seconds)
    print(f"Stopped after hour {hour}")


if __name__ == "__main__":
    main()
