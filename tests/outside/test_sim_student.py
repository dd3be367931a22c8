"""Runs `hearsay sim student`, and checks its report against what it has left in the daemon."""

import json
import re

from daemon import DaemonTest

PARTS = ("morning", "afternoon", "evening")
TABLE_I = [
    ({"Study"}, {"Frisbee"}, {"SeePlay"}),
    ({"Study"}, {"Frisbee"}, {"SeeMovie"}),
    ({"Study"}, {"Frisbee"}, {"SeePlay"}),
    ({"Study"}, {"Frisbee", "SwimmingTraining"}, {"SeeMovie"}),
    ({"Study"}, {"SwimmingTraining"}, {"SeePlay"}),
    (set(), {"SwimmingTraining"}, {"SeeMovie"}),
    ({"Study"}, {"SwimmingTraining"}, {"SeePlay"}),
]
PLANNED = {goal for day in TABLE_I for part in day for goal in part}


def total(lifestyle, key, ages=range(1, 14)):
    return sum(day.get(key, 0) for day in lifestyle["days"] if day["ago"] in ages)


class StudentTest(DaemonTest):
    def student(self, *options):
        return json.loads(self.hearsay("--json", "sim", "student", *options))

    def tasks(self, npc, bag, ago, part):
        found = self.call("associate", world="student", npc=npc, bag=bag, ago=ago, part=part)
        return [node["name"] for node in found["nodes"] if node["kind"] == "task"]

    def test_the_last_week_follows_table_one(self):
        self.student("--lives", "3")
        for npc in ("student-1", "student-2", "student-3"):
            for weekday, plans in enumerate(TABLE_I):
                for part, goals in zip(PARTS, plans, strict=True):
                    done = set(self.tasks(npc, "day", 7 - weekday, part))
                    self.assertEqual(done & PLANNED, goals, (npc, weekday, part))

    def test_the_table_is_the_daemons_answer(self):
        figures = self.student("--lives", "1")
        rows = figures["learnt"]["table"]
        self.assertEqual([row["bag"] for row in rows], ["day"] * 7 + ["week"])
        for row in rows:
            answer = self.tasks("student-1", row["bag"], row["ago"], "evening")
            self.assertEqual([task["name"] for task in row["tasks"]], answer[:5])
        special = [
            ago
            for ago in range(1, 8)
            if "EatAtSpecialResto" in self.tasks("student-1", "day", ago, "evening")
        ]
        self.assertEqual(special, [figures["special_dinner_ago"]])

    def test_twenty_students_show_the_papers_findings(self):
        figures = self.student()
        self.assertEqual(figures["lives"], 20)
        self.assertGreaterEqual(figures["learnt"]["findings"]["regular_in_week_top_five"], 18)
        for kind in ("learnt", "designed"):
            for finding in (
                "regular_in_week",
                "one_off_in_day",
                "one_off_not_in_week_top_five",
                "goals_lead_subgoals",
                "first_week_blended",
            ):
                self.assertEqual(figures[kind]["findings"][finding], 20, (kind, finding))

    def test_recall_fades_and_learnt_concepts_date_better_at_a_cost(self):
        figures = self.student("--lives", "3")
        for name, bagless in figures["bagless"].items():
            learnt = figures["learnt"]["lifestyles"][name]
            designed = figures["designed"]["lifestyles"][name]
            recent, old = range(1, 9), range(9, 14)
            for own in (learnt, designed):
                self.assertEqual(total(own, "recalled", recent), total(own, "done", recent))
                self.assertLess(total(own, "recalled", old), total(own, "done", old) / 2)
                self.assertEqual(total(own, "false"), 0)
            self.assertEqual(total(learnt, "dated", recent), total(designed, "dated", recent))
            self.assertLess(
                total(learnt, "error_minutes", recent), total(designed, "error_minutes", recent)
            )
            self.assertTrue(bagless["bytes"] < designed["bytes"] < learnt["bytes"])

    def test_a_late_riser_learns_a_later_waking(self):
        lifestyles = self.student("--lives", "1")["learnt"]["lifestyles"]

        def waking(name):
            concepts = lifestyles[name]["concepts"]
            return min(each["hours"][0] for each in concepts if "after Sleep" in each["contexts"])

        self.assertGreater(waking("millionaire"), waking("student") + 2)

    def test_the_same_seed_gives_the_same_report(self):
        def report(world, seed):
            text = self.hearsay("--world", world, "sim", "student", "--lives", "2", "--seed", seed)
            self.assertLessEqual(max(map(len, text.splitlines())), 100)
            # Bytes depend on what the allocator happens to hand out.
            text, rows = re.subn(r"(?m)^(.{15}(designed|learnt) .*%.*) +\d+\.\d$", r"\1", text)
            self.assertEqual(rows, 6)
            return [line.rstrip() for line in text.splitlines() if world not in line]

        first = report("world-a", "7")
        self.assertEqual(first, report("world-b", "7"))
        self.assertNotEqual(first, report("world-c", "8"))
