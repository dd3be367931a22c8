"""`hearsay bench` against a daemon that holds somebody's own world."""

import json
import signal
import subprocess
import time

from daemon import DaemonTest


class BenchTest(DaemonTest):
    def setUp(self):
        super().setUp()
        self.call("do", actor="npc:1", task="fish", t=100)
        self.digest = self.call("digest")

    def attempt(self, *words):
        command = self.command("bench", *words)
        return subprocess.run(command, capture_output=True, text=True, check=False)

    def figures(self, *words):
        return json.loads(self.hearsay("--json", "bench", "--npcs", "53", "--days", "1", *words))

    def assert_untouched(self):
        self.assertEqual(self.call("worlds")["worlds"], ["default"])
        self.assertEqual(self.call("digest"), self.digest)


class Bench(BenchTest):
    def test_the_daemon_takes_every_event_and_keeps_none(self):
        figures = self.figures("--world", "default")
        status = self.call("status")
        kinds = ("begin", "do", "entity", "relate", "observe", "converse")
        self.assertEqual(sum(status["calls"][kind] for kind in kinds), figures["events"] + 1)
        self.assertEqual(sum(status["errors"].values()), 0)
        self.assertEqual(status["calls"]["recall"], figures["recall"]["count"])
        self.assertGreater(figures["facets"], 53)
        self.crash()
        self.assert_untouched()

    def test_a_seed_and_a_stream_fix_the_world(self):
        def counts(*words):
            figures = self.figures(*words)
            return [figures[key] for key in ("events", "episodes", "facets")]

        self.assertEqual(counts(), counts("--stream", "mixed-own"))
        self.assertNotEqual(counts(), counts("--seed", "2"))
        events, _, facets = counts("--stream", "episodes-shared")
        self.assertEqual((round(events / 53 / 4), facets), (9, 0))

    def test_nobody_is_asked_before_the_daemon_has_met_them(self):
        for seed in range(1, 9):
            self.figures("--stream", "episodes-shared", "--seed", str(seed))
        self.assertEqual(self.call("status")["errors"]["unknown_npc"], 0)

    def test_the_smallest_world_is_reported_in_words(self):
        self.assertIn("2 NPCs lived for 3 days.", self.hearsay("bench", "--npcs=2"))

    def test_a_rate_holds_it_back(self):
        figures = self.figures("--rate", "10000")
        self.assertGreater(figures["seconds"], (figures["events"] - 50) / 10000)

    def test_an_interruption_leaves_nothing(self):
        command = self.command("bench", "--rate", "2000")
        with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as bench:
            while "entity" not in self.call("status")["calls"] and bench.poll() is None:
                time.sleep(0.01)
            bench.send_signal(signal.SIGINT)
            self.assertIn("interrupted", bench.communicate()[1])
        self.assertEqual(bench.returncode, 1)
        self.assert_untouched()

    def test_bad_options_are_named(self):
        for words in (["--npcs", "1"], ["--days", "x"], ["--stream", "all"], ["--rate"], ["now"]):
            done = self.attempt(*words)
            self.assertEqual(done.returncode, 2)
            self.assertIn(words[-1], done.stderr)

    def test_without_the_admin_token_it_makes_no_world(self):
        self.stop()
        token = self.folder / "admin"
        token.write_text("a-long-enough-admin-token")
        self.flags = ("--admin-token-file", token)
        self.start()
        done = self.attempt()
        self.assertEqual(done.returncode, 1)
        self.assertIn("--token-file", done.stderr)
        self.call("hello", token=token.read_text())
        self.assertEqual(self.call("worlds")["worlds"], ["default"])
        self.figures("--token-file", token)


class SmallDaemon(BenchTest):
    flags = ("--max-memory", "4M")

    def test_a_load_that_outgrows_it_is_not_refused(self):
        self.assertEqual(self.attempt("--npcs", "400", "--days", "4").returncode, 0)
        status = self.call("status")
        self.assertEqual(status["errors"]["overloaded"], 0)
        self.assertGreater(status["mind_misses"], 0)
        self.assert_untouched()
