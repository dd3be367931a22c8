"""Health, and the other views, while the daemon is paused, restarts or cannot write."""

import signal
from typing import ClassVar

from browser import eventually
from case import DAY, InspectorTest


class HealthTest(InspectorTest):
    own_daemon: ClassVar = {"faulty": True}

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
        eventually(lambda: f"Writes What games have sent {writes} " in self.page.text())
        self.assertEqual(self.page.text("#notice"), "")

    def test_it_outlasts_a_restart_and_counts_the_cold_minds(self):
        self.call("do", actor="ann", task="dig", witnesses=["bob"])
        self.open("health")
        self.daemon.stop()
        self.await_state("not answering")
        self.daemon.start()
        self.await_state("ready")

        def shows_them():
            cold = self.call("status")["cold_minds"]
            return f"Cold Only on the disk, until a call needs them {cold} " in self.page.text()

        eventually(shows_them)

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
