"""Health, and the other views, while the daemon is paused, restarts or cannot write."""

import re
import signal
import sqlite3
from contextlib import closing
from typing import ClassVar

from browser import eventually
from case import DAY, InspectorTest


class HealthTest(InspectorTest):
    own_daemon: ClassVar = {"faulty": True, "flags": ["--max-memory", "4M"]}

    def await_state(self, state):
        eventually(lambda: self.page.texts("h1") == [f"The daemon {state}"], self.page.text)

    def test_a_pause_brings_a_warning_that_goes_by_itself(self):
        self.open("health")
        self.await_state("ready")
        self.daemon.process.send_signal(signal.SIGSTOP)
        try:
            self.await_state("not answering")
            self.assertIn("these figures are out of date", self.page.text(".advice"))
        finally:
            self.daemon.process.send_signal(signal.SIGCONT)
        self.await_state("ready")
        self.assertEqual(self.page.texts(".advice"), [])

    def test_its_figures_and_its_clock_move(self):
        self.call("do", actor="ann", task="dig", t=0)
        self.open("health")
        self.call("advance", t=DAY)
        writes = self.call("status")["events"]
        eventually(lambda: self.page.text("#clock") == "Tuesday, day 1, 00:00")
        eventually(lambda: f"Writes {writes} What games have sent" in self.page.text())
        self.assertEqual(self.page.text("#notice"), "")

    def test_it_outlasts_a_restart_and_says_which_world_is_damaged(self):
        self.call("do", actor="ann", task="dig")
        self.open("health")
        self.daemon.stop()
        self.await_state("not answering")
        with closing(sqlite3.connect(self.daemon.folder / "data" / "hearsay.db")) as database:
            world = "SELECT id FROM worlds WHERE CAST(name AS TEXT) = ?"
            database.execute(
                f"UPDATE checkpoints SET checksum = 1 WHERE world = ({world})", [self.world]
            )
            database.commit()
        self.daemon.start()
        self.await_state("ready")
        self.open("days", npc="ann")
        self.assertIn("Health says why", self.page.text())
        self.open("health")
        self.assertRegex(self.page.text(".advice"), f"Damaged: .*{self.world[:20]}")
        self.call("drop")

    def test_cold_minds_are_counted_and_can_be_read(self):
        self.load(
            {"actor": f"n{number}", "task": f"dig {number}", "t": 0} for number in range(6000)
        )
        self.open("health")
        eventually(
            lambda: re.search(r"Cold [1-9][\d,]* Only on the disk", self.page.text()),
            self.page.text,
        )
        self.open("days", npc="n0")
        self.assertEqual(self.page.texts(".episode .line"), ["dig 0"])

    def test_a_full_disk_is_shown_in_every_view(self):
        self.call("do", actor="ann", task="dig")
        self.call("sync")
        full = self.daemon.folder / "full"
        full.touch()
        try:
            self.call("do", actor="ann", task="rest")
            self.assertEqual(self.daemon.fetch("POST", "/v1/sync")[0].status, 503)
            self.open("days", npc="ann")
            self.assertEqual(self.page.texts(".episode .line"), ["dig", "rest"])
            self.assertIn("cannot write to its disk", self.page.text("#notice"))
            self.open("health")
            self.await_state("cannot write to its disk")
            self.assertIn("Writes are being refused", self.page.text(".advice"))
            self.assertIn("The disk was full or failing", self.page.text())
        finally:
            full.unlink()
        self.await_state("ready")
