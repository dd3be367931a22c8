"""Questions about everybody: what is talked of, who thinks what, and finding a rumour."""

from case import HOUR, InspectorTest
from selenium.webdriver import Keys


class VillageTest(InspectorTest):
    """Wren robs Marta twice. The guards hear of the cake, and Nan is told a lie about it."""

    world = "village"

    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        people = {"wren": "Wren", "marta": "Marta", "m1": "Milo Ash", "m2": "Milo Shaw"}
        theft = {"actor": "wren", "task": "steal", "target": "marta", "witnesses": ["marta"]}
        theft |= {"importance": 0.8, "valence": -0.6}
        tell = {"method": "tell", "t": 3 * HOUR}
        rows = [
            *({"method": "entity", "id": npc, "name": name} for npc, name in people.items()),
            *({"method": "entity", "id": npc, "groups": ["guards"]} for npc in ("m1", "m2")),
            {"method": "entity", "id": "nan", "groups": ["elders"]},
            {"method": "entity", "id": "m2", "attrs": {"hair": "red"}},
            {"method": "relate", "npc": "m2", "other": "wren", "kind": "friend", "affinity": 0.9},
            {"method": "relate", "npc": "nan", "other": "wren", "kind": "enemy", "affinity": -0.5},
            {**theft, "objects": ["cake"], "key": "first", "t": HOUR},
            {**theft, "objects": ["purse"], "key": "second", "t": 2 * HOUR},
            {**tell, "npc": "marta", "to": "m1", "episode": "first", "overheard_by": ["m2"]},
            {**tell, "npc": "wren", "to": "nan", "episode": "first", "blame": "pedlar"},
            {**tell, "npc": "wren", "to": "nan", "subject": "m2", "attr": "hair", "value": "grey"},
        ]
        cls.daemon.load(cls.world, rows)

    def points(self):
        return [row.split(" done on")[0] for row in self.page.texts(".offers .what")]

    def test_rumours_opens_on_what_the_town_is_talking_about(self):
        self.open("rumours", npc="marta")
        self.page.click("#nobody")
        self.assertEqual(
            self.points(),
            [
                "Wren stole a cake from Marta 1 blames somebody else",
                "Wren stole a purse from Marta",
                "Milo Shaw: hair is “grey” false",
            ],
        )
        self.assertEqual(self.page.texts(".offers .number"), ["3", "5", "0", "2", "1", "1"])
        self.page.run("document.querySelector('select').focus()")
        self.page.press(Keys.DOWN)
        self.assertEqual(self.page.text("h1"), "The talk among elders")
        self.assertEqual(self.points()[0], "pedlar stole a cake from Marta false: it was Wren")
        self.page.click(".offers a")
        self.assertIn("nan was lied to by Wren", self.path()[-1])

    def test_two_thefts_are_told_apart_by_their_objects(self):
        for view in "days", "rumours", "opinions":
            self.open(view, npc="marta")
            for loot in "cake", "purse":
                self.assertIn(f"Wren stole a {loot} from Marta", self.page.text())

    def test_words_give_candidates_to_choose_from(self):
        self.open("rumours")
        for words, found in [
            ("the theft", ["cake", "purse"]),
            ("the stolen cake", ["cake"]),
            ("second", ["purse"]),
            ("Milo's hair", ["hair"]),
            ("the dragon", []),
            ("Milo Shaw", ["hair"]),
        ]:
            self.page.type("main input", words)
            self.assertEqual(len(self.points()), len(found), words)
            for point, word in zip(self.points(), found, strict=True):
                self.assertIn(word, point)
        self.assertEqual(self.page.texts(".card .links a"), ["Milo Shaw"])
        self.page.click(".card .links a")
        self.assertEqual(self.page.text("h1"), "What is said of Milo Shaw")
        self.page.back()
        self.assertIn("“Milo Shaw”", self.page.text("h1"))

    def test_who_thinks_what_of_somebody(self):
        self.open("opinions")
        self.page.click("main .choices a", "Wren")
        self.assertEqual(self.page.texts(".holders a"), ["Marta", "nan", "Milo Ash", "Milo Shaw"])
        marta, nan, _, friend = self.page.texts(".holders .reason")
        self.assertRegex(marta, "weightiest of 2 deeds: Wren stole a")
        self.assertEqual(nan, "nan knows of no deed · enemy, affinity −0.50 −0.50")
        score = self.call("opinion", npc="m2", of="wren")["score"]
        self.assertRegex(friend, rf"deeds −{-score:.2f} · friend, .* \+{0.9 + score:.2f}$")
        mean = self.call("opinions", of="wren", group="guards")["mean"]
        elders, guards = self.page.texts(".standings .reason")
        self.assertEqual(elders, "elders 1 member · deeds 0.00 −0.50")
        self.assertEqual(guards, f"guards 2 members · deeds −{-mean:.2f} +{0.45 + mean:.2f}")
        self.assert_tidy()
        self.page.click(".standings a", "guards")
        self.assertEqual(self.page.texts(".holders a"), ["Milo Ash", "Milo Shaw"])
        self.page.click(".holders a", "Milo Shaw")
        self.assertIn("friend, affinity +0.90", self.page.text(".relation"))

    def test_back_steps_through_subjects(self):
        self.open("opinions", npc="nan", of="pedlar")
        self.page.click("main .choices a", "Wren")
        self.page.back()
        self.assertEqual(self.page.text("main h2 .line"), "Of pedlar")


class CrowdTest(InspectorTest):
    def crowd(self, size):
        """One witness tells them all, in the order of their ids."""
        npcs = [f"n{number:04}" for number in range(size)]
        deed = {"actor": "zed", "task": "steal", "importance": 0.8, "valence": -1, "key": "k"}
        tell = {"method": "tell", "npc": "witness", "episode": "k"}
        tellings = ({**tell, "to": npc, "t": 1 + i} for i, npc in enumerate(npcs))
        self.load([{**deed, "witnesses": ["witness"], "t": 0}, *tellings])

    def click_on(self, npc):
        dot = self.page.box(f'.stop[data-npc="{npc}"] path')
        self.page.click_at(dot["x"] + dot["width"] / 2, dot["y"] + dot["height"] / 2)

    def test_a_forgotten_grudge_against_a_late_id_is_listed(self):
        self.load({"method": "entity", "id": f"n{number:03}"} for number in range(700))
        self.call("do", actor="zed", task="insult", valence=-1, witnesses=["n000"], t=0)
        self.call("advance", t=40 * 24 * HOUR)
        self.open("opinions", npc="n000")
        self.assertRegex(self.page.text(), "less of zed.* Deeds since forgotten")

    def test_a_click_in_a_crowd_zooms_and_then_picks_the_one_clicked(self):
        self.crowd(700)
        self.open("rumours", key="k", who="witness")
        self.click_on("n0333")
        self.assertEqual(self.people(".chosen"), ["witness"])
        for npc in "n0333", "n0334", "n0330":
            self.click_on(npc)
            self.assertEqual(self.people(".chosen"), [npc])
        height = self.page.box(".graph svg")["height"]
        self.page.click("[aria-label='Zoom out']")
        self.assertAlmostEqual(self.page.box(".graph svg")["height"] / height, 0.5, delta=0.01)

    def test_every_holder_of_thousands_can_be_picked(self):
        self.crowd(2100)
        self.open("rumours", key="k", npc="n2099")
        self.assertIn("2,102 holders", self.page.text(".heading"))
        self.assertRegex(self.path()[-1], "^n2099 heard it from witness")
        self.page.type(".spread .picker input", "N2050")
        self.assertRegex(self.path()[-1], "^n2050 heard it from witness")
        self.assertEqual(self.people(".chosen"), ["n2050"])
        self.open("rumours", key="k", who="stranger")
        self.assertEqual(self.path(), [])
        self.assertIn("stranger does not hold it", self.page.text())
