"""The timeline: nesting, fading, landmarks, blends and calendars."""

import json
import os
import unittest

from browser import LAPTOP, ROOT
from case import DAY, HOUR, InspectorTest


class DaysTest(InspectorTest):
    def do(self, task, t, hours=1, **details):
        end = t + hours * HOUR
        return self.call("do", actor="ann", task=task, t=t, end=end, **details)["id"]

    def days(self):
        return [int(day) for day in self.page.attributes(".day", "data-day")]

    def fates(self):
        return dict(zip(*map(self.page.texts, [".episode .line", ".episode .fate"]), strict=True))

    def test_episodes_nest_in_the_strip_and_in_the_outline(self):
        self.do(["bake", "knead"], 6 * HOUR, hours=3)
        self.do("hum", 7 * HOUR)
        self.do(["bake", "glaze"], 9 * HOUR, hours=3, objects=["honey"], data={"tray": 2})
        self.open("days", npc="ann")
        self.assertEqual(self.page.texts(".episode .line"), ["bake", "knead", "glaze", "hum"])
        boxes = self.page.run("""
            const strip = document.querySelector(".strip").getBoundingClientRect();
            const hour = (x) => Math.round((24 * (x - strip.left)) / strip.width);
            return [...document.querySelectorAll(".bar")].map((bar) => {
                const { left, right, top } = bar.getBoundingClientRect();
                return [hour(left), hour(right), Math.floor((top - strip.top) / 20)];
            });""")
        self.assertEqual(boxes, [[6, 12, 0], [6, 9, 2], [7, 8, 1], [9, 12, 2]])

        self.page.click(".bar", "glaze")
        self.page.reload()
        self.assertRegex(self.page.text(".episode[open]"), r'bake › glaze .*honey Data {"tray":2}')

    def test_an_episode_goes_on_the_night_that_is_foretold(self):
        self.do(["bake", "knead"], 6 * HOUR)
        self.call("do", actor="wren", task="steal", importance=0.2, witnesses=["bob"], key="cake")
        self.call("tell", npc="bob", to="ann", episode="cake", t=DAY)
        self.open("days", npc="ann")
        fates = {
            "bake": "13 days left",
            "knead": "2 days left",
            "wren stole something": "4 days left",
        }
        self.assertEqual(self.fates(), fates)
        for day, task in (3, "knead"), (5, "wren stole something"), (14, "bake"):
            self.call("advance", t=day * DAY)
            self.page.press("r")
            self.assertEqual(self.fates()[task], "goes tonight")
            self.call("advance", t=(day + 1) * DAY)
            self.page.press("r")
            self.assertNotIn(task, self.fates())
        self.assertIn("No episodes", self.page.text())

    def test_older_days_are_fainter(self):
        for day in 0, 6, 12:
            self.do("bake", day * DAY)
        self.open("days", npc="ann")
        colours = self.page.run("""return [...document.querySelectorAll(".bar")].map(
            (bar) => getComputedStyle(bar).backgroundColor)""")
        new, middling, old = (float(colour.rstrip(")").split("/")[1]) for colour in colours)
        self.assertTrue(new > 0.9 > middling > 0.3 > old, colours)

    def test_landmarks_and_blends_outlast_the_routine(self):
        for day in range(5):
            self.do("bake", day * DAY + 6 * HOUR)
            self.do("play cards", day * DAY + 19 * HOUR)
        self.do("wed", 4 * DAY + 21 * HOUR, importance=1)
        self.do(["travel", "swear"], 4 * DAY + 23 * HOUR, pinned=True)
        self.call("advance", t=24 * DAY)
        self.open("days", npc="ann")
        self.assertEqual(self.fates(), {"wed": "landmark", "travel": "pinned", "swear": "pinned"})
        self.assertEqual(self.page.attributes(".bar.landmark", "title"), ["21:00 wed (landmark)"])
        self.assertEqual(self.page.text(".week"), "3 weeks ago days 0–6 bake play cards")
        self.assertIn(
            "play cards, some evenings three weeks ago", self.page.attributes(".blend", "title")
        )

    def test_days_that_lie_years_apart_come_a_page_at_a_time(self):
        for year in range(20):
            self.call("advance", t=year * 365 * DAY)
            self.do("feast", year * 365 * DAY, importance=1)
        self.open("days", npc="ann")
        self.assertEqual(self.days(), [year * 365 for year in range(19, 5, -1)])
        self.page.click("button", "Earlier days")
        self.assertEqual(self.days(), [year * 365 for year in range(19, -1, -1)])
        self.open("days", npc="ann", day=365)
        self.assertEqual(self.page.attributes(".day[open]", "data-day"), ["365"])

    def test_a_world_has_its_own_calendar(self):
        parts = {"light": [4, 20], "dark": [20, 4]}
        calendar = {"day_length": 1000, "weekdays": ["Sun", "Moon", "Star"], "parts": parts}
        self.call("configure", rules={"calendar": calendar})
        self.call("do", actor="ann", task="dig", t=4500, end=4750)
        self.assertEqual(self.call("stats")["calendar"], {**calendar, "first_weekday": 0})
        self.open("days", npc="ann")
        self.assertEqual(self.page.text("#clock"), "Moon, day 4, 12:00")
        self.assertEqual(self.page.attributes(".heat span", "title"), ["dig, light: 1.0"])

    def test_the_address_holds_the_screen_as_it_is(self):
        self.load(
            {
                "actor": "ann",
                "task": f"task {hour}",
                "t": day * DAY + hour * HOUR,
                "importance": 0.6,
            }
            for day in range(4)
            for hour in range(20)
        )
        self.open("days", npc="ann")
        self.page.click('.day[data-day="2"] .date')
        self.page.click('.day[data-day="1"] .date')
        self.page.click('.day[data-day="1"] .episode summary', "task 18")
        self.page.click('.day[data-day="3"] .date')
        screen = self.page.attributes("main [open]", "data-day", "data-id")
        self.page.share()
        self.assertEqual(self.page.attributes("main [open]", "data-day", "data-id"), screen)
        self.assertEqual(self.page.attributes(".day[open]", "data-day"), ["2", "1"])
        spot = self.page.box(".episode[open]")
        self.assertTrue(0 < spot["top"] < spot["bottom"] <= LAPTOP[1], spot)

    def test_a_forgotten_day_says_so_and_where_its_blend_is(self):
        for day in range(5):
            self.do("bake", day * DAY + 6 * HOUR)
        self.call("advance", t=24 * DAY)
        for _ in range(2):  # with no day at all, and then with another
            self.open("days", npc="ann", day=2)
            self.page.press("r")
            self.assertRegex(self.page.text(".blank"), "day 2 ann has forgotten .* days 0–6: bake")
            self.assertEqual(self.page.texts(".day[open]"), [])
            self.do("wed", 24 * DAY)
        self.page.click(".blank button")
        self.assertIn("days 0–6", self.page.text(".week:focus"))
        for day, words in (12, "No blend of it is left"), (30, "has not come yet"):
            self.open("days", npc="ann", day=day)
            self.assertIn(words, self.page.text(".blank"))

    def test_the_short_term_fields(self):
        self.call("see", npc="ann", place="shed", objects=["axe"], t=0)
        self.call("see", npc="ann", place="yard", objects=[{"id": "log", "state": "wet"}], t=HOUR)
        self.call("see", npc="ann", objects=[], looking_for="axe")
        self.call("begin", actor="ann", task="chop")
        self.call("do", actor="bob", task="wave", witnesses=["ann"])
        self.open("days", npc="ann")
        fields = ["chop", "log (wet) at yard", "axe at shed", "bob waved"]
        self.assertEqual(self.page.texts(".short-term dd"), fields)

    def test_free_text_labels_from_smallville(self):
        path = ROOT.parent / "shared" / "data" / "smallville-25.jsonl"
        if not path.exists() and os.environ.get("CI") != "true":
            raise unittest.SkipTest(f"{path.name} is not in ../shared/data")
        self.daemon.hearsay("--world", self.world, "import", path)
        rows = [json.loads(line) for line in path.read_text().splitlines()]
        wordiest = max(rows, key=lambda row: len(row["task"][-1]))
        self.open("days", npc=wordiest["actor"])
        self.assertEqual(len(self.page.texts("#npcs a")), 25)
        self.assertIn(wordiest["task"][-1], self.page.attributes(".episode .line", "title"))
        self.assert_tidy()
