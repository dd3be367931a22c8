"""Runs `hearsay sim shaman`, and checks its report against what it has left in the daemon."""

import json
import shlex
from collections import Counter

from daemon import DaemonTest

DAY = 86400
STEP = 12
# The paper's Table 1: tasks deep, and the least and most hours in a day.
HOMEOSTATIC = {
    "sleep": (2, 7, 7),
    "eat": (2, 3, 3),
    "wash": (2, 2, 2),
    "smoke": (2, 0.5, 0.5),
    "tidy up": (3, 1.5, 1.5),
    "herborize": (2, 3, 3),
}
TYPICAL = {
    "make voodoo": (2, 0.5, 2),
    "predict the future": (2, 0.5, 2),
    "cure": (2, 0.5, 2),
    "heal a tooth": (2, 0.5, 2),
    "smoke signals": (3, 0.5, 2),
}
UNEXPECTED = dict.fromkeys(
    ("fight", "resist the wind", "extinguish a fire", "kill a predator"), (2, 0.5, 1.5)
)


def total(figures, mind, key, dynamic=None):
    runs = figures["minds"][mind]["runs"]
    return sum(run[key] for run in runs if dynamic in (None, run["dynamic"]))


def is_search(name):
    return name.startswith("look for ")


class ShamanTest(DaemonTest):
    def shaman(self, *options):
        return json.loads(self.hearsay("--json", "sim", "shaman", *options))

    def episodes(self, world, npc):
        return self.call("recall", world=world, npc=npc, limit=10000)["episodes"]

    def test_the_suggested_commands_run_in_a_world_with_quotes_in_its_name(self):
        world = "'Marta''s inn'"
        report = self.hearsay("--world", world, "sim", "shaman", "--runs", "1", "--days", "2")
        lines = [line for line in report.splitlines() if line.startswith("  hearsay ")]
        self.assertEqual(len(lines), 2)
        for words in map(shlex.split, lines):
            self.assertEqual(words[1:3], ["--world", world])
            self.hearsay(*words[1:])

    def test_a_day_follows_the_papers_tables(self):
        figures = self.shaman("--runs", "1", "--days", "1")
        scenario = figures["scenario"]
        self.assertEqual([scenario[key] for key in ("objects", "classes", "goals")], [50, 18, 16])
        self.assertEqual(scenario["fits"] / scenario["parameters"], 4.5)
        self.assertAlmostEqual(scenario["fits"] / scenario["objects"], 2.17, delta=0.02)

        episodes = self.episodes("shaman.unforgetting", "shaman-2")
        tops = [each for each in episodes if len(each["task"]) == 1]
        self.assertEqual([top["start"] for top in tops[1:]], [top["end"] for top in tops[:-1]])
        self.assertEqual((tops[0]["start"], tops[-1]["end"]), (0, DAY - 1))
        goal_of = {top["task"][0]: top["why"] for top in tops}
        hours, depths = Counter(), {}
        for each in episodes:
            goal = goal_of[each["task"][0]]
            if len(each["task"]) == 1:
                hours[goal] += (each["end"] - each["start"]) / 3600
            if each.get("why"):
                depths[goal] = max(depths.get(goal, 0), len(each["task"]))
        self.assertEqual(len(hours.keys() & TYPICAL.keys()), 3)
        self.assertEqual(len(hours.keys() & UNEXPECTED.keys()), 1)
        self.assertLess(HOMEOSTATIC.keys(), hours.keys())
        for goal in hours.keys() - {"meditate"}:
            depth, least, most = (HOMEOSTATIC | TYPICAL | UNEXPECTED)[goal]
            self.assertEqual(depths[goal], depth, goal)
            # Rounding to steps takes a little off, and searching adds a little.
            self.assertTrue(least - 0.05 < hours[goal] < most + 0.25, (goal, hours[goal]))

    def test_the_report_counts_what_the_daemon_holds(self):
        figures = self.shaman("--runs", "1", "--days", "2")
        for run in figures["minds"]["unforgetting"]["runs"]:
            whole = self.episodes("shaman.unforgetting", run["npc"])
            self.assertEqual(len(whole), run["episodes"])
            searches = [each for each in whole if is_search(each["task"][-1])]
            self.assertEqual(len(searches), run["searches"])
            seconds = sum(each["end"] - each["start"] for each in searches)
            self.assertEqual(round(seconds / STEP), run["search_steps"])

            # The paper's forgetting takes the bottom level, except of the unexpected tasks.
            parents = {each.get("parent") for each in whole}
            kept = [each for each in whole if each["id"] in parents or each["importance"] >= 0.9]
            self.assertEqual(
                [(each["task"], each["start"]) for each in kept],
                [
                    (each["task"], each["start"])
                    for each in self.episodes("shaman.paper", run["npc"])
                ],
            )
        answer = self.hearsay("--world", "shaman", "ask", "what did shaman-1 do yesterday?")
        self.assertIn("go to bed", answer)
        found = self.call("where", world="shaman", npc="shaman-1", **{"for": "a flint"})
        self.assertRegex(found["sightings"][0]["subject"], " flint$")

    def test_five_days_show_the_papers_findings(self):
        figures = self.shaman("--runs", "2")
        days = 2 * 5  # at each dynamic
        records = total(figures, "unforgetting", "episodes")
        self.assertTrue(1 / 3 < total(figures, "paper", "episodes") / records < 2 / 3)
        for key in ("sightings", "search_steps"):
            self.assertEqual(total(figures, "paper", key), total(figures, "unforgetting", key))
        self.assertGreater(total(figures, "paper", "naive"), 100 * records)
        self.assertGreater(
            total(figures, "salient", "sightings"), total(figures, "gradual", "sightings")
        )
        for dynamic in (0.1, 0.5, 1):
            own = total(figures, "unforgetting", "episodes", dynamic)
            self.assertAlmostEqual(own / records * 3, 1, delta=0.05)
            moves = total(figures, "paper", "moves", dynamic)
            self.assertAlmostEqual(moves / days / 50 / dynamic, 1, delta=0.3)
            self.assertLess(
                total(figures, "gradual", "search_steps", dynamic),
                total(figures, "amnesic", "search_steps", dynamic),
            )
        self.assertEqual(total(figures, "amnesic", "false_leads"), 0)
        self.assertGreater(
            total(figures, "gradual", "false_leads", 1),
            total(figures, "gradual", "false_leads", 0.1),
        )
        self.assertEqual(total(figures, "gradual", "temptations"), 0)
        self.assertGreater(total(figures, "salient", "temptations"), 0)

        def nights_that_take(mind):
            curve = figures["minds"][mind]["curve"]
            return [now[0] for then, now in zip(curve, curve[1:], strict=False) if now[1] < then[1]]

        self.assertEqual(nights_that_take("unforgetting"), [])
        self.assertEqual(nights_that_take("paper"), [24, 48, 72, 96, 120])

    def test_a_mind_levels_off(self):
        nights = self.shaman("--crowd", "1", "--days", "120")["nights"]
        self.assertEqual(len(nights), 120)
        self.assertEqual(nights[-1]["episodes"], len(self.episodes("shaman", "shaman-1")))
        self.assertLess(nights[119]["episodes"], 1.2 * nights[59]["episodes"])
        self.assertLess(nights[119]["bytes"], 1.2 * nights[59]["bytes"])

    def test_the_same_seed_gives_the_same_report(self):
        def report(world, seed):
            options = ("--runs", "1", "--days", "1", "--seed", seed)
            lines = self.hearsay("--world", world, "sim", "shaman", *options).splitlines()
            self.assertLessEqual(max(map(len, lines)), 100)
            # Bytes depend on what the allocator happens to hand out.
            first = next(i for i, line in enumerate(lines) if "kB at the end" in line)
            del lines[first : first + 4]
            return [line for line in lines if world not in line]

        first = report("world-a", "7")
        self.assertEqual(first, report("world-b", "7"))
        self.assertNotEqual(first, report("world-c", "8"))
