"""The real Litestream and a replica in a folder. `./run failover` is the long form, with S3."""

import shutil
import sqlite3
import subprocess
import sys
import time
import unittest
from contextlib import closing
from pathlib import Path

sys.path.extend(str(Path(__file__).resolve().parents[1] / name) for name in ("failover", "support"))
from launching import BIN, PATIENCE, eventually, require, scratch_folder
from machines import SIDECAR, History, Machine, RefusedError, holders_of

PLAYER = "qZ7xK2vW9jB4"
# The hours and minutes of litestream.yml, as seconds.
HURRIED = {
    "interval: 6h, retention: 9h": "interval: 2s, retention: 3s",
    "30s}, {interval: 5m}, {interval: 1h": "250ms}, {interval: 500ms}, {interval: 1s",
    "l0-retention: 1m": "l0-retention: 1s",
    "check-interval: 15s": "check-interval: 250ms",
}


def stored_bytes(machine):
    return sum((machine.data / name).stat().st_size for name in ("hearsay.db", "hearsay.db-wal"))


class FailoverTest(unittest.TestCase):
    def setUp(self):
        require(shutil.which("litestream"), "Litestream is not installed")
        self.folder = scratch_folder(self.addCleanup)
        self.replica = self.folder / "replica"

    def machine(self, name, sidecar=SIDECAR):
        settings = {"REPLICA_URL": f"file://{self.replica}", "REPLICA_CHECK_SECONDS": "1"}
        machine = Machine(self.folder / name, settings, sidecar)
        self.addCleanup(machine.kill)
        return machine

    def primary(self, sidecar=SIDECAR):
        """A daemon that has been replicated, and its history."""
        reference, primary = self.machine("reference"), self.machine("primary", sidecar)
        primary.start()
        reference.start_daemon()
        history = History(reference, npcs=50, seed=1)
        history.join(primary)
        history.send([("do", {"actor": PLAYER, "task": "wave", "witnesses": "npc1"})])
        primary.await_replica()
        return primary, history

    def test_a_standby_takes_over_with_a_prefix_and_the_client_is_told(self):
        primary, history = self.primary()
        standby = self.machine("standby")
        standby.follow()
        self.assertTrue(holders_of(PLAYER, standby.data))
        history.stream(0.3)
        history.send([("save", {"name": "a"}), ("save", {"name": "b"}), ("unsave", {"name": "a"})])
        history.send([("erase", {"id": PLAYER})])
        history.stream(1)
        primary.game.call("do", actor="ann", task="sing", world="other", client="other")
        primary.game.call("drop", world="other", client="other")
        primary.game.call("backup", name="nightly")
        primary.await_replica()
        eventually(lambda: not holders_of(PLAYER, standby.data))
        safe = history.synced
        primary.kill_sidecar()
        history.stream(0.1)
        primary.destroy()

        standby.start()
        self.assertGreater(history.compare(standby, time.monotonic()), 0)
        self.assertEqual(history.kept, safe)
        self.assertNotIn("INFO", standby.sidecar_log())
        self.assertIn("restored", standby.sidecar_log())
        standby.game.call("load", name="b")

    def test_an_erased_id_leaves_the_data_folder_at_once_and_then_the_replica(self):
        hurried = shutil.copytree(SIDECAR, self.folder / "sidecar")
        settings = (hurried / "litestream.yml").read_text()
        for slow, quick in HURRIED.items():
            self.assertIn(slow, settings)
            settings = settings.replace(slow, quick)
        (hurried / "litestream.yml").write_text(settings)
        primary, history = self.primary(hurried)
        history.send([("save", {"name": "a"})])
        eventually(lambda: any(path.match("9/*") for path in holders_of(PLAYER, self.replica)))
        self.assertTrue(holders_of(PLAYER, primary.data))

        padding = {"world": "other", "client": "other", "task": "sing", "text": "la" * 400}
        primary.game.send(("do", {**padding, "actor": f"ann{i}"}) for i in range(1500))
        primary.game.call("checkpoint")
        primary.game.call("drop", world="other", client="other")
        primary.game.call("checkpoint")
        self.assertGreater(stored_bytes(primary), 1 << 20)

        primary.game.call("erase", id=PLAYER)
        self.assertEqual(holders_of(PLAYER, primary.data), [])
        self.assertLess(stored_bytes(primary), 1 << 20)
        # The rest of the time is for a busy machine. From here on, nothing is written.
        deadline = time.monotonic() + 2 * 2 + 6
        while holders := holders_of(PLAYER, self.replica) + holders_of(PLAYER, primary.folder):
            self.assertLess(time.monotonic(), deadline, holders)
            time.sleep(0.2)

    def test_of_two_daemons_only_the_later_one_goes_on(self):
        first, _ = self.primary()
        digest = first.game.call("digest")
        second = self.machine("second")
        second.start()
        self.assertEqual(second.game.call("digest"), digest)

        self.assertEqual(first.sidecar.wait(PATIENCE), 1)
        self.assertIn("another daemon has taken over", first.sidecar_log())
        eventually(lambda: first.game.call("status")["state"] == "storage_failed")
        with self.assertRaisesRegex(RefusedError, "another daemon has taken over"):
            first.game.call("do", actor="ann", task="sing")
        first.kill()
        refusal = subprocess.run(
            [BIN / "hearsayd", "--data", first.data, "--http", "off"]
            + ["--listen", f"unix:{first.socket}"],
            capture_output=True,
            text=True,
            timeout=PATIENCE,
        )
        self.assertIn("another daemon has taken over", refusal.stderr)
        # As if it had been switched off at the time.
        (first.data / "hearsay.db-superseded").unlink()
        self.assertIn("another daemon has taken over", first.run("start").stderr)

        stranger = self.machine("stranger")
        stranger.start_daemon()
        stranger.kill()
        self.assertIn("did not come from it", stranger.run("start").stderr)
        self.assertIn("has no claim", stranger.run("replicate").stderr)
        stranger.must_run("overwrite")
        stranger.must_run("start")

        # Nor does a replica that cannot be restored give way to an empty database.
        for path in (self.replica / "shard-0" / "database").rglob("*.ltx"):
            path.write_bytes(b"damaged")
        empty = self.machine("empty")
        self.assertEqual(empty.run("start").returncode, 1)
        self.assertEqual(list(empty.data.glob("hearsay.db*")), [])

    def test_the_log_is_not_restarted_over_a_commit_that_litestream_has_yet_to_copy(self):
        # Litestream's own steps, with the daemon's commit where it would miss one.
        machine = self.machine("daemon")
        machine.start_daemon()
        log = machine.data / "hearsay.db-wal"
        with closing(sqlite3.connect(machine.data / "hearsay.db", isolation_level=None)) as db:
            db.execute("CREATE TABLE _litestream_seq AS SELECT 0 AS seq")

            def try_to_restart():
                header = log.read_bytes()[:32]
                db.executescript("PRAGMA wal_checkpoint; UPDATE _litestream_seq SET seq = seq + 1")
                return log.read_bytes()[:32] != header

            machine.game.call("do", actor="ann", task="sing")
            machine.game.call("sync")
            self.assertFalse(try_to_restart())
            eventually(try_to_restart)
