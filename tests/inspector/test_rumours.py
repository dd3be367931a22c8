"""Small rumours whose every link is known, and the beliefs and opinions that they leave."""

from browser import eventually
from case import DAY, HOUR, InspectorTest
from selenium.webdriver import Keys


class RumoursTest(InspectorTest):
    def setUp(self):
        super().setUp()
        self.call("configure", rules={"beliefs": {"fallibility": 0}})
        self.call("entity", id="wren", attrs={"hair": "red"})
        self.t = 0

    def pass_on(self, chain, **what):
        names = chain.split()
        for teller, hearer in zip(names, names[1:], strict=False):
            self.t += HOUR
            self.call("tell", npc=teller, to=hearer, t=self.t, **what)

    def gossip(self, chain, **more):
        self.pass_on(chain, subject="wren", attr="hair", **more)

    def steal(self, importance=0.8):
        deed = {"task": "steal", "importance": importance, "valence": -1, "key": "cake"}
        self.call("do", actor="wren", witnesses=["ann"], **deed)

    def path(self):
        return self.page.texts(".path li")

    def test_ask_says_whose_view_it_shows(self):
        self.steal()
        self.open("ask", npc="wren", q="what did you steal?")
        self.assertIn("as they would a stranger", self.page.text(".view"))
        self.assertEqual(self.page.text(".answer"), "I don't remember doing that.")
        self.page.click(".view button")
        self.assertIn("keeps nothing back", self.page.text(".view"))
        self.assertIn("I stole", self.page.text(".answer"))

    def test_a_teller_who_has_forgotten_is_still_a_link(self):
        self.steal()
        self.pass_on("ann bob cat dan eve", episode="cake")
        self.call("forget", npc="bob", episode="cake")
        self.open("rumours", key="cake")
        chain = [("ann", "bob"), ("bob", "cat"), ("cat", "dan"), ("dan", "eve"), ("wren", "ann")]
        self.assertEqual((self.links(), self.people(".forgot")), (chain, ["bob"]))
        self.assertRegex(self.path()[2], "bob had it from ann .* has since forgotten")

        for npc in "wren", "ann", "cat", "dan":
            self.call("forget", npc=npc, episode="cake")
        self.page.press("r")
        self.assertEqual(self.page.text("h1"), "wren: steal")
        self.assertEqual(
            (self.links(".gap"), self.links(".word")), ([("ann", "dan")], [("dan", "eve")])
        )
        self.assertIn("dan had it through 2 tellers now unknown", self.path()[1])

    def test_a_lie_is_marked_where_it_was_told(self):
        self.steal()
        self.pass_on("wren nan", episode="cake", blame="pedlar")
        self.pass_on("nan bob", episode="cake")
        for _ in range(2):  # and again once the one who was lied to has forgotten
            self.open("rumours", key="cake", npc="bob")
            self.page.press("r")
            self.assertEqual(
                (self.links(".lie"), self.links(".word")), ([("wren", "nan")], [("nan", "bob")])
            )
            self.assertRegex(self.path()[1], "nan was lied to by wren .*01:00 a lie it was pedlar")
            self.call(
                "forget", npc="nan" if self.people(".forgot") == [] else "ann", episode="cake"
            )
        self.assertEqual(self.people(".version-1"), ["bob", "nan"])

    def test_a_teller_who_knows_better_now_keeps_their_place_and_their_rival(self):
        self.gossip("liar ann", value="grey")
        self.gossip("ann bob cat")
        self.call("observe", npc="bob", subject="wren", sure=True)
        self.open("rumours", subject="wren", attr="hair", npc="cat")
        self.assertEqual(self.links(), [("ann", "bob"), ("bob", "cat"), ("liar", "ann")])
        self.assertEqual((self.people(".liar"), self.people(".changed")), (["liar"], ["bob"]))
        self.assertRegex(
            self.path()[2], "bob heard it from ann .*02:00 has since changed their mind"
        )

        self.page.click(".path a", "bob")
        held, rival = self.page.texts(".facet[open] .account")
        self.assertRegex(held, "^Believes red true 20.0 observation saw it")
        self.assertRegex(
            rival, "^Rival grey .* heard it from ann.*began as a lie by liar, 2 tellings back"
        )

    def test_a_mutation_hangs_from_whoever_told_the_original(self):
        self.call("implant", npc="ann", subject="wren", attrs={"hair": "red"}, pinned=True)
        hearers = [f"hearer-{number}" for number in range(30)]
        self.gossip("ann bob", overheard_by=hearers)
        hair = {"volatility": 1, "mutates_to": {"red": ["gold"]}}
        self.call(
            "configure", rules={"beliefs": {"fallibility": 100}, "attributes": {"hair": hair}}
        )
        self.call("advance", t=DAY)
        holders = self.call("trace", subject="wren", attr="hair", value="gold")["holders"]
        mistaken = holders[0]["npc"]
        self.t = DAY
        self.gossip(f"{mistaken} zed")
        self.open("rumours", subject="wren", attr="hair", npc="zed")
        self.assertEqual(self.people("[data-type=mutation]"), sorted(h["npc"] for h in holders))
        first, second, third = self.path()
        self.assertIn("ann was given it by the game", first)
        self.assertRegex(second, f"{mistaken} misremembered it, having had “red” .* gold$")
        self.assertIn(f"zed heard it from {mistaken}", third)

    def test_speaking_of_oneself_is_not_forgetting(self):
        self.gossip("wren ann")
        self.gossip("wren bob")
        self.open("rumours", subject="wren", attr="hair")
        self.assertEqual((self.people(".self"), self.people(".forgot")), (["wren"], []))

    def test_the_search_box_the_arrow_keys_and_play(self):
        self.steal()
        self.pass_on("ann bob cat", episode="cake")
        self.pass_on("ann dan", episode="cake")
        for words in "the dragon", "cake", "the theft":
            self.open("rumours")
            self.page.click("main input")
            self.page.press(Keys.CONTROL, "a")
            self.page.press(words, Keys.ENTER)
            if words == "the dragon":
                self.assertIn("Nobody remembers that", self.page.text())
            else:
                eventually(lambda: self.page.texts("h1") == ["wren: steal"])
        self.page.settle()
        self.page.click('.stop[data-npc="ann"]')
        for key, npc in (Keys.RIGHT, "bob"), (Keys.DOWN, "dan"), (Keys.LEFT, "ann"):
            self.page.press(key)
            self.assertEqual(self.people(".chosen"), [npc])
        self.page.click("button", "Play")
        self.assertEqual(self.page.text(".play"), "Pause")
        eventually(lambda: self.page.text(".play") == "Play")
        self.assertEqual(len(self.people()), 5)

    def test_a_belief_is_false_only_if_the_game_has_stated_the_truth(self):
        attrs = {"hair": "grey", "mood": "sour", "constructor": "yes"}
        self.call("implant", npc="ann", subject="wren", attrs=attrs)
        self.open("beliefs", npc="ann")
        rows = ["hair grey red false", "constructor yes never stated unchecked"]
        self.assertEqual(self.page.texts(".facet")[:2], rows)
        self.assertIn("3 beliefs about 1 subject 1 false", self.page.text(".heading"))

    def test_a_value_that_could_not_be_an_id_is_shown(self):
        motto = "so " * 500
        self.call("entity", id="wren", attrs={"title": "", "motto": motto})
        self.call("implant", npc="ann", subject="wren", attrs={"motto": motto})
        self.open("beliefs", npc="ann")
        self.assertEqual(self.page.attributes(".facet.is-true .value", "title"), [motto])
        self.open("rumours", subject="wren", attr="motto")
        self.assertEqual(self.people(), ["ann"])

    def test_a_grudge_is_listed_after_its_deed_is_forgotten(self):
        self.steal(importance=0.3)
        self.call("advance", t=20 * DAY)
        self.call("do", actor="wren", task="help", target="ann", valence=0.1, witnesses=["ann"])
        opinion = self.call("opinion", npc="ann", of="wren")
        self.open("opinions", npc="ann")
        weights = [f"−{-opinion['score']:.2f}", "+0.06", f"−{-opinion['residue']:.2f}"]
        self.assertEqual(self.page.texts(".reason .number"), weights)
        self.call("advance", t=40 * DAY)
        self.page.click("#tabs a", "Opinions")
        self.page.press("r")
        self.assertIn("ann thinks a little less of wren", self.page.text(".verdict"))
        self.assertIn("Deeds since forgotten", self.page.texts(".reason")[1])
