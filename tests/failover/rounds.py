"""Loses one machine after another, with the real Litestream and a real S3 server.

Each round streams writes, kills the daemon and its sidecar, deletes their folder, lets the standby
take over, and compares its digest with that of a daemon that was given only the surviving writes.
"""

import argparse
import contextlib
import itertools
import random
import statistics
import sys
import tempfile
import time
from pathlib import Path

from machines import History, Machine
from s3 import S3Server

MOST_SECONDS_LOST = 2
MOST_SECONDS_TO_ANSWER = 5
DEEDS_AN_NPC = 10


class Shard:
    """A primary and its standby, under a replica of their own."""

    def __init__(self, stack, folder, s3, number, npcs):
        self.stack, self.folder = stack, folder
        self.settings = {**s3.settings, "REPLICA_SHARD": str(number)}
        self.names = (f"{number}-{i}" for i in itertools.count())
        reference, self.primary = self.machine(), self.machine()
        reference.start_daemon()
        self.primary.start()
        self.history = History(reference, npcs, seed=number)
        self.history.join(self.primary)

    def machine(self):
        machine = Machine(self.folder / next(self.names), self.settings)
        self.stack.callback(machine.destroy)
        return machine

    def prepare_standby(self):
        self.primary.await_replica()
        self.standby = self.machine()
        self.standby.follow()

    def fail_over(self):
        """Gives the seconds of writes that were lost, and those until the first answer."""
        killed_at = time.monotonic()
        self.primary.destroy()
        self.primary = self.standby
        began = time.monotonic()
        self.primary.start()
        assert self.primary.game.call("recall", npc="npc1")["episodes"]
        took = time.monotonic() - began
        self.shares = (
            f"`start` took {self.primary.restored_at - began:.2f} s, and the daemon "
            f"{self.primary.daemon_cpu_seconds():.2f} s of CPU"
        )
        return self.history.compare(self.primary, killed_at), took


def play_rounds(shard, rounds):
    dice, history, losses = random.Random(1), shard.history, []
    for number in range(1, rounds + 1):
        shard.prepare_standby()
        history.stream(dice.uniform(1, 2))
        if number % 2 == 0:  # which rewrites the database, and restarts its log
            history.send([("save", {"name": "slot"}), ("erase", {"id": f"npc{number + 1}"})])
        history.stream(dice.uniform(0, 3))
        lost, took = shard.fail_over()
        losses.append(lost)
        print(f"Round {number}: lost {lost:.2f} s, answered after {took:.2f} s", flush=True)
    print(
        f"{rounds} rounds kept a prefix of {history.kept:,} writes in all, and lost a median of "
        f"{statistics.median(losses):.2f} s, and at most {max(losses):.2f} s."
    )
    return max(losses) <= MOST_SECONDS_LOST


def play_large(shard):
    history = shard.history
    history.send(
        ("entity", {"id": f"npc{i}", "name": f"Villager {i}"}) for i in range(history.npcs)
    )
    for _ in range(DEEDS_AN_NPC):
        history.send([history.deed() for _ in range(history.npcs)])
        history.sync()
    shard.prepare_standby()
    history.stream(5)
    size = (shard.standby.data / "standby" / "hearsay.db").stat().st_size
    lost, took = shard.fail_over()
    print(
        f"A standby for {history.npcs:,} NPCs, with a database of {size / 1e6:.0f} MB, answered "
        f"{took:.2f} s after the command, and lost {lost:.2f} s. {shard.shares}."
    )
    return took <= MOST_SECONDS_TO_ANSWER and lost <= MOST_SECONDS_LOST


def play_outage(shard, s3):
    history = shard.history
    shard.primary.await_replica()
    history.stream(1)
    s3.stop()
    newcomer = shard.machine()
    assert newcomer.run("start").returncode == 1, "it started without knowing of the replica"
    assert not (newcomer.data / "hearsay.db").exists()
    history.stream(8)
    s3.start()
    shard.prepare_standby()
    lost, _ = shard.fail_over()
    print("With S3 down, an empty machine did not start, and the daemon went on.")
    print(f"A takeover after it had come back lost {lost:.2f} s.")
    return lost == 0


def main():
    parser = argparse.ArgumentParser(prog="./run failover", description=__doc__)
    parser.add_argument("--rounds", type=int, default=20, help="default: 20")
    parser.add_argument("--npcs", type=int, default=100_000, help="of the large standby, or 0")
    options = parser.parse_args()
    with contextlib.ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        s3 = S3Server(folder / "s3")
        stack.callback(s3.stop)
        s3.start()
        s3.make_bucket()
        met = []
        if options.rounds > 0:
            with contextlib.ExitStack() as machines:
                shard = Shard(machines, folder, s3, 0, npcs=1000)
                met += [play_rounds(shard, options.rounds), play_outage(shard, s3)]
        if options.npcs > 0:
            met.append(play_large(Shard(stack, folder, s3, 1, options.npcs)))
    if not all(met):
        sys.exit(
            f"Missed: at most {MOST_SECONDS_LOST} s may be lost, none that was waited for, and "
            f"the large standby must answer within {MOST_SECONDS_TO_ANSWER} s."
        )


if __name__ == "__main__":
    main()
