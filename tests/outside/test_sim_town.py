"""Runs `hearsay sim town`, and checks what it has left in the daemon as well as what it reports."""

import json
import subprocess
import time
from itertools import pairwise

from daemon import DaemonTest

DAY = 86400
SMALL = ["--residents", "50", "--days", "2"]
NO_TRIALS = ["--trials", "0", "--liars", "0"]


class TownTest(DaemonTest):
    def town(self, *options):
        return json.loads(self.hearsay("--json", "sim", "town", *options))

    def launch(self, *words):
        return subprocess.Popen(
            self.command(*words), stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
        )

    def fails(self, status, *words):
        done = subprocess.run(self.command(*words), capture_output=True, text=True, check=False)
        self.assertEqual((done.returncode, done.stdout), (status, ""), words)
        return done.stderr

    def worlds(self):
        return self.call("worlds")["worlds"]

    def truth(self, kind):
        listed = self.call("npcs", world="town", limit=10000)["npcs"]
        ids = [each["id"] for each in listed if each["kind"] == kind]
        return {each: self.call("describe", world="town", id=each) for each in ids}

    def test_the_town_grows_to_about_200(self):
        for seed in (1, 2, 3):
            town = self.town("--seed", str(seed), "--days", "1", *NO_TRIALS)["town"]
            self.assertAlmostEqual(town["residents"], 200, delta=20)
            self.assertEqual(town["residents"], town["arrivals"] + town["births"] - town["deaths"])
            self.assertTrue(0 < town["night_workers"] < town["workers"])
            if seed == 1:
                living = [p for p in self.truth("person").values() if "died" not in p["attrs"]]
                self.assertEqual(len(living), town["residents"])

    def test_children_take_after_their_parents(self):
        self.town(*SMALL, *NO_TRIALS)
        features = self.truth("figure")["figure-1"]["attrs"].keys()
        self.assertEqual(len(features), 24)
        people = self.truth("person")
        newcomers = [each for each in people.values() if "parents" not in each["attrs"]]

        def likeness(child, elders):
            shared = [any(e["attrs"][f] == child["attrs"][f] for e in elders) for f in features]
            return sum(shared) / len(shared)

        to_parents, to_strangers = [], []
        for child in people.values():
            parents = [people[each] for each in child["attrs"].get("parents", [])]
            if parents:
                strangers = [each for each in newcomers if each not in parents][-2:]
                to_parents.append(likeness(child, parents))
                to_strangers.append(likeness(child, strangers))
                self.assertLess(min(abs(child["memory"] / p["memory"] - 1) for p in parents), 0.051)
        self.assertGreater(len(to_parents), 10)
        self.assertGreater(sum(to_parents) / len(to_parents), 0.85)
        self.assertLess(sum(to_strangers) / len(to_strangers), 0.65)

    def test_jobs_are_seen_only_at_work(self):
        self.town(*SMALL, *NO_TRIALS)
        people = self.truth("person")
        shifts_seen = set()
        for npc in people:
            for attr in ("job", "shift", "workplace"):
                page = self.call("believes", world="town", npc=npc, attr=attr, truth=True)
                for facet in page["facets"]:
                    worker = people[facet["subject"]]["attrs"]
                    for look in (e for e in facet["evidence"] if e["type"] == "observation"):
                        shift = "day" if 6 <= look["t"] % DAY / 3600 < 18 else "night"
                        self.assertEqual(look["place"], worker["workplace"])
                        self.assertEqual(shift, worker["shift"])
                        shifts_seen.add(shift)
        self.assertEqual(shifts_seen, {"day", "night"})

    def test_the_report_agrees_with_the_daemon(self):
        report = self.town(*SMALL, *NO_TRIALS)
        facets = []
        for npc in self.truth("person"):
            page = self.call("believes", world="town", npc=npc, subject="figure-1", truth=True)
            facets += [each for each in page["facets"] if each["value"]]
        glimpsed, *_, last = [each["lover"] for each in report["accuracy"] if "lover" in each]
        self.assertEqual(last["beliefs"], len(facets))
        self.assertEqual(last["accurate"], sum(each["accurate"] for each in facets))
        self.assertEqual(glimpsed["accurate"], glimpsed["beliefs"])
        self.assertTrue(glimpsed["holders"] <= 4 and last["holders"] > 20)
        self.assertLess(last["accurate"], last["beliefs"])
        self.assertGreater(report["evidence"]["lover"]["lie"], 0)

        path = report["rumour"]["path"]
        self.assertGreater(len(path), 1)
        for earlier, later in pairwise(path):
            self.assertEqual(later["source"], earlier["npc"])
            self.assertLessEqual(earlier["t"], later["t"])

    def test_the_lovers_tactics_work(self):
        rows = self.town(*SMALL, "--trials", "5", "--liars", "0")["identification"]
        odds = {row["tactics"]: row for row in rows}
        self.assertEqual(list(odds), ["neither", "disguise", "lies", "both"])
        self.assertEqual({row["trials"] for row in rows}, {5})
        self.assertGreater(odds["neither"]["caught"], odds["both"]["caught"])
        true = {name: row["described_truly"] / row["described"] for name, row in odds.items()}
        self.assertGreater(true["disguise"], true["lies"])

    def test_liars_lose_trust_the_rest_keep_theirs_and_a_theft_goes_round(self):
        for seed in (1, 2, 3):
            report = self.town(*SMALL, "--trials", "0", "--seed", str(seed))
            repute = report["repute"]
            liars, honest = repute["liars"], repute["honest"]
            lost = [1 - each["trust"] / each["trust_by_affinity"] for each in (liars, honest)]
            self.assertGreater(lost[0], 10 * lost[1])
            self.assertGreater(lost[0], 0.025)
            self.assertTrue(0 <= lost[1] < 0.005)
            self.assertGreaterEqual(liars["doubted"], liars["count"] / 2)
            self.assertLess(honest["doubted"], honest["count"] / 4)
            self.assertLess(liars["standing"], honest["standing"])
            self.assertAlmostEqual(repute["standing"], 0, delta=0.02)
            self.assertGreater(repute["know_of_theft"], repute["residents"] / 2)
            world = report["world"] + ".liars"
            poll = self.call("opinions", world=world, of=repute["thief_id"], group="residents")
            self.assertEqual(poll["total"], repute["residents"] - 1)
            self.assertAlmostEqual(poll["mean"], repute["thief_standing"])
            self.assertLess(poll["mean"], -0.05)

    def test_a_second_run_repeats_the_report_in_another_world(self):
        words = ["sim", "town", *SMALL, "--trials=1"]
        first = self.hearsay(*words)
        digests = {world: self.call("digest", world=world) for world in self.worlds()}
        self.assertEqual(len(digests), 6)
        self.assertNotIn("default", digests)
        second = self.hearsay(*words)
        self.assertIn('World "town-2"', second)
        self.assertEqual(second.replace("town-2", "town"), first)
        self.assertEqual(digests, {world: self.call("digest", world=world) for world in digests})
        other = self.hearsay(*words, *NO_TRIALS, "--seed", "2")
        self.assertNotEqual(other.splitlines()[2:20], first.splitlines()[2:20])
        self.assertLessEqual(max(map(len, first.splitlines())), 100)

    def test_runs_that_start_together_get_a_world_each(self):
        runs = [self.launch("--json", "sim", "town", *SMALL, *NO_TRIALS) for _ in range(3)]
        reports = [json.loads(run.communicate()[0]) for run in runs]
        self.assertEqual({each.pop("world") for each in reports}, {"town", "town-2", "town-3"})
        self.assertEqual(reports, reports[:1] * 3)

    def test_a_world_that_holds_something_is_refused(self):
        for world in ("mine", "yours.lies"):
            self.call("entity", world=world, id="marta")
        before = self.call("digest", world="mine")
        self.assertIn('"mine" is not empty', self.fails(1, "--world", "mine", "sim", "town"))
        self.assertIn('"yours.lies" is not', self.fails(1, "sim", "town", "--world", "yours"))
        self.assertEqual(self.call("digest", world="mine"), before)
        self.assertEqual(self.worlds(), ["mine", "yours.lies"])
        self.assertEqual(self.town("--world", "min", *SMALL, *NO_TRIALS)["world"], "min")

    def test_bad_usage(self):
        self.assertIn("town", self.fails(2, "sim"))
        self.assertIn("town", self.fails(2, "sim", "village"))
        for value in ("", "x", "-1", "1.5", "9" * 30):
            self.assertIn(
                "--seed takes a whole number", self.fails(2, "sim", "town", "--seed", value)
            )
        self.assertIn("from 40 to 400", self.fails(2, "sim", "town", "--residents=401"))
        self.assertIn("--trials takes", self.fails(2, "sim", "town", "--trials"))
        self.assertIn("--tries", self.fails(2, "sim", "town", "--tries", "3"))
        self.assertIn("--seed", self.fails(2, "call", "stats", "--seed", "3"))
        self.assertIn("--witnesses", self.hearsay("sim", "town", "--help"))
        self.assertEqual(self.worlds(), [])

    def test_it_fails_if_the_daemon_goes_away(self):
        run = self.launch("sim", "town", *SMALL, "--trials", "1000")
        while run.poll() is None and "town.neither" not in self.worlds():
            time.sleep(0.01)
        self.crash()
        report, complaint = run.communicate()
        self.assertEqual((run.returncode, report), (1, ""))
        self.assertIn("cut short", complaint)
