"""Probes, metrics and logs."""

import json
import os
import shutil
import socket
import subprocess
import time
from pathlib import Path

import msgpack
from daemon import BIN, ROOT
from launching import require
from web import WebTest

DEED = {"actor": "ann", "task": "bake"}


class Monitoring(WebTest):
    def health(self, *flags):
        command = [BIN / "hearsayd", "--health", *flags]
        done = subprocess.run(command, capture_output=True, text=True, check=False)
        return done.returncode, (done.stdout + done.stderr).strip()

    def assert_state(self, state, cause=None, words=""):
        serves = state != "recovering"
        body = {"state": state, "cause": cause} if cause else {"state": state}
        self.assertEqual(self.fetch("GET", "/healthz"), (200, body))
        self.assertEqual(self.fetch("GET", "/readyz"), (200 if serves else 503, body))
        status, output = self.health("--listen", self.listen, "--http", f"127.0.0.1:{self.port}")
        self.assertEqual(status, int(not serves))
        reason = f"\nwrites are being refused: .*{words}.*" if cause else ""
        self.assertRegex(output, f"^{state}{reason}$" if serves else "No such file")
        if serves:
            raised = [name for name, value in self.metrics().items() if "refused" in name and value]
            self.assertEqual(raised, [f'writes_refused{{cause="{cause}"}}'] if cause else [])

    def assert_logged_one_spell_of_refusals(self, words):
        self.eventually(lambda: "no longer" in self.log())
        began, ended = (line for line in self.log().splitlines() if "refused" in line)
        self.assertRegex(began, f"error: writes are being refused: .*{words}")
        self.assertIn("info: writes are no longer being refused", ended)

    def metrics(self):
        lines = self.fetch("GET", "/metrics")[1].splitlines()
        pairs = (line.split() for line in lines if not line.startswith("#"))
        return {name.removeprefix("hearsay_"): float(value) for name, value in pairs}

    def test_probes_follow_a_slow_start_and_a_failing_disk(self):
        self.set_disk("slow", True)
        self.launch()
        self.assert_state("recovering")
        self.assert_refused(self.post("do", DEED), 503, "overloaded", "reading its data")
        self.assertEqual(self.fetch("GET", "/metrics")[0], 503)
        self.set_disk("slow", False)
        self.eventually(lambda: "ready" in self.log())
        self.assert_state("ready")

        self.set_disk("full", True)
        self.call("do", **DEED)
        self.assert_refused(self.post("sync", {}), 503, "storage_failed")
        failed = time.monotonic()
        self.assert_state("storage_failed", "disk_failing", "cannot write to its disk")
        waited = time.monotonic() - failed
        metrics = self.metrics()
        self.assertEqual(metrics['state{state="storage_failed"}'], 1)
        self.assertGreater(metrics["journal_lag_seconds"], waited)
        self.assertGreater(metrics["journal_lag_bytes"], 0)

        self.set_disk("full", False)
        self.eventually(lambda: self.post("sync", {})[0] == 200)
        self.assert_state("ready")
        self.assertEqual(self.metrics()["journal_lag_seconds"], 0)

    def test_an_erasure_that_cannot_reach_the_files_is_logged_and_counted(self):
        self.launch()
        self.eventually(lambda: "ready" in self.log())
        self.call("do", **DEED)
        twin = Path(self.folder) / "twin"
        os.link(Path(self.folder) / "data" / "hearsay.db", twin)
        self.assert_refused(self.post("erase", {"id": "ann"}), 503, "storage_failed")
        self.assertRegex(self.log(), "error: the database still holds erased ids.*hard link")
        self.assertEqual(self.metrics()["unpurged_erasures"], 1)
        twin.unlink()
        self.call("checkpoint")
        self.eventually(lambda: "info: the database has been rewritten" in self.log())
        self.assertEqual(self.metrics()["unpurged_erasures"], 0)

    def add_minds(self, count):
        """Of a kilobyte each. Gives the last answers."""
        for first in range(0, count, 500):
            deeds = ({**DEED, "actor": first + n, "text": "x" * 1000} for n in range(500))
            answers = self.batch(*(["do", deed] for deed in deeds))
        return answers

    def test_memory_that_no_eviction_frees_is_told_until_a_drop_makes_room(self):
        self.start("--max-memory", "1M")
        self.assertNotIn("error", self.add_minds(1500)[-1])
        self.assert_state("ready")
        self.assertGreater(self.metrics()["cold_minds"], 500)
        # The census of attributes stays in memory.
        people = ({"id": n, "attrs": {f"a{n}": f"{n:0>250}"}} for n in range(3000))
        answers = self.batch(*(["entity", person] for person in people))
        self.assertEqual(answers[-1]["error"]["code"], "overloaded")
        self.assert_state("overloaded", "memory", "--max-memory")
        self.call("drop", world="default")
        self.assert_logged_one_spell_of_refusals("--max-memory")
        self.assert_state("ready")

    def test_the_limit_on_worlds_is_told_only_once_it_refuses_one(self):
        self.start("--max-worlds", "1")
        self.call("do", **DEED)
        self.assert_state("ready")
        self.assert_refused(self.post("do", {**DEED, "world": "isle"}), 503, "overloaded")
        self.assert_state("overloaded", "worlds", "--max-worlds")
        self.call("drop", world="default")
        self.assert_state("ready")

    def test_a_daemon_starts_on_a_full_disk_says_so_and_makes_room(self):
        self.start()
        self.add_minds(1500)
        self.stop(self.daemon)
        with (self.folder / "capacity").open("w") as capacity:
            capacity.truncate(9 << 20)  # less than those minds and the reserve take
        self.start()
        self.assert_state("storage_failed", "disk_full", "`drop` a world")
        self.assertEqual(self.call("stats")["npcs"], 1500)
        self.assert_refused(self.post("do", DEED), 503, "storage_failed", "disk is full")
        self.call("drop", world="default")
        self.assert_logged_one_spell_of_refusals("disk is full")
        self.call("do", **DEED)

    def test_health_over_the_socket_needs_the_token_and_a_daemon(self):
        tokens = self.token_flags()
        self.start(*tokens)
        self.assertEqual(self.health("--listen", self.listen, *tokens), (0, "ready"))
        for flags, words in [
            (("--listen", self.listen), "needs its token"),
            (("--listen", f"127.0.0.1:{self.port}"), f"127.0.0.1:{self.port}: "),
            (("--listen", f"unix:{self.folder}/none"), "No such file"),
        ]:
            status, output = self.health(*flags)
            self.assertEqual(status, 1)
            self.assertIn(words, output)

    def test_health_tells_the_state_of_a_daemon_that_has_no_room(self):
        self.start("--max-connections", "1")
        with socket.socket(socket.AF_UNIX) as game:
            game.connect(self.listen.removeprefix("unix:"))
            self.assertEqual(self.health("--listen", self.listen), (0, "ready"))
            self.set_disk("full", True)
            game.sendall(msgpack.packb([2, "do", [DEED]]))
            self.eventually(lambda: self.health("--listen", self.listen) == (0, "storage_failed"))

    def test_metrics_and_status_count_what_happened(self):
        self.start()
        self.batch(
            ["do", {**DEED, "witnesses": ["bob"], "client": "c", "seq": 1}],
            ["do", {**DEED, "client": "c", "seq": 1}],
            ["do", {"client": "c", "seq": 2}],
            ["do", {**DEED, "world": "isle"}],
            ["recall", {"npc": "ann"}],
            ["recall", {"npc": "cy"}],
        )
        self.assertGreater(self.call("status")["journal_bytes"], 0)
        before = self.call("status")["uptime_seconds"]
        self.call("checkpoint")
        status, metrics = self.call("status"), self.metrics()
        self.assertEqual(status["http"], f"127.0.0.1:{self.port}")
        for name, count in {"worlds": 2, "npcs": 3, "episodes": 3, "journal_bytes": 0}.items():
            self.assertEqual((status[name], metrics[name]), (count, count), name)
        self.assertEqual((status["events"], metrics["events_total"]), (2, 2))
        self.assertEqual((status["calls"]["do"], metrics['calls_total{method="do"}']), (4, 4))
        errors = {code: count for code, count in status["errors"].items() if count}
        self.assertEqual(errors, {"bad_request": 1, "unknown_npc": 1})
        self.assertEqual(metrics['errors_total{code="unknown_npc"}'], 1)
        timed = {method: times["count"] for method, times in status["queries"].items()}
        self.assertEqual(timed, {"recall": 2, "checkpoint": 1, "status": 2})
        self.assertEqual(metrics['query_duration_seconds_bucket{method="recall",le="+Inf"}'], 2)
        elapsed = status["uptime_seconds"] - before
        self.assertLess(status["checkpoint_age_seconds"], elapsed)
        self.assertTrue(0 < status["queries"]["checkpoint"]["max"] < elapsed)
        self.assertTrue(0 < status["world_bytes"] < status["resident_bytes"])

    def test_promtool_finds_no_fault(self):
        promtool = shutil.which("promtool") or shutil.which(ROOT / "build/tools/usr/bin/promtool")
        require(promtool, "promtool is not installed")
        self.start()
        self.batch(["do", DEED], ["recall", {"npc": "ann"}], ["sync"])
        page = self.fetch("GET", "/metrics")[1]
        self.assertIn("hearsay_query_duration_seconds_bucket", page)
        command = [promtool, "check", "metrics"]
        done = subprocess.run(command, input=page, capture_output=True, text=True, check=False)
        self.assertEqual((done.returncode, done.stdout + done.stderr), (0, ""))

    def test_a_json_log_has_one_object_a_line_whatever_it_quotes(self):
        folder = os.fsencode(self.folder) + b'/"\n\xff'
        self.start("--log-format", "json", "--log-level", "debug", "--data", folder)
        self.fetch("GET", "/%0a%1b")
        lines = [json.loads(line) for line in self.log().splitlines()]
        self.assertEqual({tuple(line) for line in lines}, {("time", "level", "message")})
        self.assertIn('/"\n? in', lines[2]["message"])
        self.assertEqual(lines[-1]["level"], "debug")
        self.assertIn("/\n\x1b", lines[-1]["message"])

    def test_a_level_hides_what_is_below_it_and_not_why_a_start_failed(self):
        self.start()
        taken = f"127.0.0.1:{self.port}"
        self.spawn("--log-level", "error", "--http", taken)
        self.assertEqual(self.daemon.wait(60), 1)
        self.assertRegex(self.log(), rf"^\S+ error: cannot listen on {taken}: .* --http\n$")
        self.spawn("--log-level", "warning")
        self.assertEqual(self.daemon.wait(60), 1)
        self.assertRegex(self.log(), r"^\S+ error: another hearsayd .*\n$")
