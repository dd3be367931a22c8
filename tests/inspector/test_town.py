"""Clicks through every view of the town simulation, and checks it against the daemon's answers."""

import re
from collections import Counter

from browser import LAPTOP, PHONE
from case import DAY, InspectorTest
from selenium.webdriver import Keys

LOVER = "figure-1"
TOLD = ("statement", "eavesdropping", "lie")


class TownTest(InspectorTest):
    world = "town"

    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.daemon.hearsay("sim", "town", "--residents=60", "--days=10", "--trials=0", "--liars=0")

    def name(self, entity):
        return self.call("describe", id=entity)["name"]

    def hearer(self):
        """Whoever is furthest from the lover's deed."""
        return max(self.call("trace", episode=LOVER)["holders"], key=lambda one: one["hops"])

    def biggest_lie(self):
        """The attribute of the lover about which the most people believe a lie, and its holders."""
        traces = {
            attr: self.call("trace", subject=LOVER, attr=attr)["holders"]
            for attr in self.call("describe", id=LOVER)["attrs"]
        }
        return max(
            traces.items(), key=lambda item: sum(h["origin"]["type"] == "lie" for h in item[1])
        )

    def test_days(self):
        npc = self.hearer()["npc"]
        self.open("")
        self.assertIn("Whose mind?", self.page.text())
        self.page.type("#npcs input", self.name(npc).upper(), submits=False)
        self.page.click(f'#npcs a[data-id="{npc}"]')
        stats = self.call("stats", npc=npc)
        self.assertEqual(self.page.text("h1"), self.name(npc))
        self.assertIn(f"{stats['episodes']} episodes", self.page.text(".heading"))

        today = stats["day"]
        days = [int(day) for day in self.page.attributes(".day", "data-day")]
        self.assertEqual(days, list(range(today, today - 14, -1)))
        self.page.click(f'.day[data-day="{today - 3}"] .date')
        episodes = self.call("recall", npc=npc, when="three days ago")["episodes"]
        shown = self.page.attributes(f'.day[data-day="{today - 3}"] .episode', "data-id")
        self.assertEqual(shown, [str(episode["id"]) for episode in episodes])

        doing = self.call("stm", npc=npc)["tasks"][-1]["task"][-1]
        self.assertIn(f"Doing {doing}", self.page.text(".short-term"))
        usual = self.call("associate", npc=npc, bag="usual", part="night")["nodes"][0]
        cell = f"{usual['name']}, night: {usual['activation']:.1f}"
        self.assertIn(cell, self.page.attributes(".heat span", "title"))
        self.assert_tidy()

    def test_beliefs(self):
        attr, holders = self.biggest_lie()
        victim = next(holder for holder in holders if holder["type"] == "lie")
        self.open("days", npc=victim["npc"])
        self.page.click("#tabs a", "Beliefs")
        self.page.click(".with-list .choices a", "the secret lover")
        facets = self.call("believes", npc=victim["npc"], subject=LOVER, truth=True)["facets"]
        truth = self.call("describe", id=LOVER)["attrs"]
        wrong = [facet for facet in facets if facet["value"] not in (None, truth[facet["attr"]])]
        self.assertEqual(
            self.page.texts(".facet.is-false > summary"),
            [f"{f['attr']} {f['value']} {truth[f['attr']]} false" for f in wrong],
        )

        self.page.click(".facet summary", attr)
        self.assertIn(
            f"was lied to by {self.name(victim['source'])}", self.page.text(".facet[open]")
        )
        self.assert_tidy()
        self.page.click(".facet[open] a", "How did it spread?")
        self.assertEqual(self.page.text("h1"), f"the secret lover: {attr}")
        self.assertEqual(self.people(".chosen"), [victim["npc"]])

    def test_a_belief_spreads(self):
        attr, holders = self.biggest_lie()
        self.open("rumours", subject=LOVER, attr=attr)
        self.assertEqual(self.people(".holds"), sorted(holder["npc"] for holder in holders))
        told = {(holder["source"], holder["npc"]) for holder in holders if holder["type"] in TOLD}
        self.assertLessEqual(told, set(self.links()))
        lies = {(holder["source"], holder["npc"]) for holder in holders if holder["type"] == "lie"}
        self.assertTrue(lies and lies <= set(self.links(".lie")))
        counts = Counter(holder["value"] for holder in holders)
        if self.page.texts(".versions .more"):
            self.page.click(".versions .more")
        shown = [re.fullmatch(r"(.+) \w+ (\d+)", row) for row in self.page.texts(".versions li")]
        self.assertEqual(+Counter({row[1]: int(row[2]) for row in shown}), counts)
        self.assert_tidy()

        self.page.click(".check")
        self.assertEqual(len(self.page.texts(".names text")), len(self.people()))
        self.assert_tidy()

    def test_a_deed_spreads_as_the_slider_moves(self):
        holders = self.call("trace", episode=LOVER)["holders"]
        self.open("days", npc=self.hearer()["npc"])
        self.page.click("#tabs a", "Rumours")
        self.assert_tidy()
        self.page.click(".offers a", "slipped out")
        self.assertEqual(len(self.page.texts(".path li")), self.hearer()["hops"] + 2)
        self.assertEqual(len(self.people(".holds")), len(holders))

        self.page.click("[type=range]")
        self.page.press(Keys.HOME)
        self.assertEqual(self.people(), sorted(h["npc"] for h in holders if h["hops"] == 0))
        self.page.press(Keys.RIGHT, Keys.RIGHT)
        t = sorted({holder["t"] for holder in holders})[2]
        for _ in range(2):  # the address keeps the time
            self.assertEqual(self.people(), sorted(h["npc"] for h in holders if h["t"] <= t))
            self.assertIn(f"day {t // DAY},", self.page.text(".slider output"))
            self.page.share()

    def test_an_opinion(self):
        hearer = self.hearer()
        self.open("beliefs", npc=hearer["npc"])
        self.page.click("#tabs a", "Opinions")
        opinion = self.call("opinion", npc=hearer["npc"], of=LOVER)
        self.assertEqual(self.page.text(".verdict .number"), f"−{-opinion['score']:.2f}")
        reason = self.page.text(".arrows .reason")
        deed = opinion["reasons"][0]["episode"]
        self.assertIn("slipped out of the founder's house", reason)
        self.assertRegex(reason, f"(from|closest teller is) {self.name(deed['source'])}, ")
        self.assertRegex(reason, r"in truth \w+ \w+")
        self.assert_tidy()
        self.page.click(".reason a", "The memory")
        self.assertEqual(self.page.attributes(".episode[open]", "data-id"), [str(deed["id"])])

    def test_questions(self):
        npc = self.hearer()["npc"]
        self.open("days", npc=npc)
        self.page.click("#tabs a", "Ask")
        thread = None
        for question in self.page.texts(".examples button:not(.plain)"):
            self.page.click(".examples button", question)
            answer = self.call("ask", question=question, npc=npc, thread=thread)
            thread = answer["thread"]
            self.assertEqual(self.page.texts(".answer")[-1], " ".join(answer["text"].split()))
        self.assert_tidy()

        self.open("ask", npc=npc)
        self.page.type("main input", "what do you think of the secret lover?")
        self.page.click(".query summary")
        self.assertRegex(self.page.text(".query code"), "^opinion {")
        self.page.click("main a", "See the opinion")
        self.assertEqual(self.page.text("main h2 .line"), "Of the secret lover")

        self.open("ask", q="what did Nobody Atall do today?")
        self.assertIn("designer's view", self.page.text(".view"))
        self.assertIn("Nobody Atall", self.page.text(".talk [role=alert]"))

    def test_health(self):
        self.open("days")
        self.page.click("#tabs a", "Health")
        status = self.call("status")
        self.assertEqual(self.page.text("h1"), "The daemon ready")
        self.assertIn(f"NPCs {status['npcs']:,} Episodes", self.page.text())
        self.assertIn("stats", self.page.texts("td:first-child"))
        self.assert_tidy()

    def test_the_talk_of_the_town(self):
        self.open("rumours")
        for kind, card in ("deed", 1), ("belief", 2):
            points = self.call("rumours", kind=kind, limit=15)["rumours"]
            self.assertEqual(
                self.page.texts(f".tiles > :nth-child({card}) a .number"),
                [str(point[count]) for point in points for count in ("recent", "holders")],
            )
        self.assert_tidy()

    def test_no_view_changes_the_world_is_refused_or_is_cut_off_on_a_phone(self):
        def state():
            status = self.call("status")
            return self.call("digest"), status["events"], status["errors"]

        before = state()
        npc = self.hearer()["npc"]
        self.page.resize(*PHONE)
        self.addCleanup(self.page.resize, *LAPTOP)
        for view, params in [
            *((view, {"npc": npc}) for view in ("days", "rumours", "opinions", "speech")),
            *((view, {}) for view in ("rumours", "health", "groups")),
            ("beliefs", {"npc": npc, "subject": LOVER, "attr": self.biggest_lie()[0]}),
            ("rumours", {"key": LOVER}),
            ("opinions", {"of": LOVER}),
            ("ask", {"npc": npc, "q": "sum up your week"}),
        ]:
            with self.subTest(view, **params):
                self.open(view, **params)
                self.assert_tidy()
        self.assertEqual(state(), before)
