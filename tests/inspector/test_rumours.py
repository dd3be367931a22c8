"""Small rumours whose every link is known, and the beliefs and opinions that they leave."""

from browser import eventually
from case import DAY, HOUR, InspectorTest
from selenium.webdriver import Keys


class RumoursTest(InspectorTest):
    def setUp(self):
        super().setUp()
        self.call("configure", rules={"beliefs": {"fallibility": 0}})
        self.call("entity", id="wren", attrs={"hair": "red"})

    def gossip(self, chain, **more):
        self.pass_on(chain, subject="wren", attr="hair", **more)

    def steal(self, importance=0.8):
        deed = {"task": "steal", "importance": importance, "valence": -1, "key": "cake"}
        self.call("do", actor="wren", witnesses=["ann"], **deed)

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
        self.assertEqual(self.page.text("h1"), "wren stole something")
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
        self.open("rumours", subject="wren", attr="hair", t=HOUR)
        self.assertRegex(self.page.text(".unrecorded"), rf"^{len(holders)} others? had it by then")

    def test_speaking_of_oneself_is_not_forgetting(self):
        self.gossip("wren ann")
        self.gossip("wren bob")
        self.open("rumours", subject="wren", attr="hair")
        self.assertEqual((self.people(".self"), self.people(".forgot")), (["wren"], []))

    def test_the_arrow_keys_and_play(self):
        self.steal()
        self.pass_on("ann bob cat", episode="cake")
        self.pass_on("ann dan", episode="cake")
        self.open("rumours", key="cake")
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

    def test_a_value_that_is_also_an_id_is_shown_as_it_is(self):
        for entity, name in ("5", "Milo Shaw"), ("red", "Erik the Red"), ("tom", "Tom Ash"):
            self.call("entity", id=entity, name=name)
        attrs = {"age": 5, "hair": "red", "children": 5, "spouse": "tom", "boss": 5}
        self.call("entity", id="wren", attrs=attrs)
        self.call("observe", npc="ann", subject="wren", sure=True)
        self.gossip("ann bob")
        self.open("beliefs", npc="ann")
        for column in ".value", ".truth":
            self.assertEqual(
                dict(zip(*map(self.page.texts, [".attr", column]), strict=True)),
                {
                    "age": "5",
                    "hair": "red",
                    "children": "5",
                    "spouse": "Tom Ash",
                    "boss": "Milo Shaw",
                },
            )
        for params in {"subject": "wren", "attr": "hair"}, {"npc": "bob"}, {}:
            self.open("rumours", **params)
            self.assertRegex(self.page.text(), r"\bred\b")
            self.assertNotIn("Erik", self.page.text())

    def test_the_first_teller_and_the_closest_are_both_labelled(self):
        self.steal()
        self.pass_on("ann bob cid dot", episode="cake")
        self.pass_on("ann dot", episode="cake")
        self.open("opinions", npc="dot")
        self.assertIn(
            "first heard it from cid; the closest teller is ann, 1 telling", self.page.text()
        )
        self.page.click(".reason a", "How did it spread?")
        self.assertRegex(self.path()[-1], "dot first heard it from cid .*closest teller is ann")

    def lie_to_fay(self):
        """The lie comes at 01:00 and is passed on at 02:00. It takes two to correct her."""
        self.call("do", actor="wren", task="steal", key="cake", witnesses=["ann", "bob", "cid"])
        self.call("relate", npc="fay", other="wren", affinity=0.4)
        self.pass_on("wren fay", episode="cake", blame="pedlar")
        self.pass_on("fay gus", episode="cake")
        for witness in "ann", "bob", "cid":
            self.pass_on(f"{witness} fay", episode="cake")

    def test_the_slider_shows_a_lie_that_was_later_corrected(self):
        self.lie_to_fay()
        self.open("rumours", key="cake", npc="fay")
        self.assertEqual(self.page.texts(".versions li"), ["wren true 5", "pedlar false 1"])
        self.page.run("document.querySelector('[type=range]').focus()")
        for key, time, counts, last_step in [
            (Keys.HOME, "00:00", ["4", "0"], "ann saw it"),
            (Keys.RIGHT, "01:00", ["4", "1"], "fay was lied to by wren .* it was pedlar$"),
            (Keys.RIGHT, "02:00", ["4", "2"], "fay was lied to by wren"),
            (Keys.RIGHT, "03:00", ["4", "2"], "fay heard it from ann .* another version then$"),
            (Keys.RIGHT, "04:00", ["5", "1"], "fay heard it from ann .*03:00$"),
        ]:
            self.page.press(key)
            self.assertIn(time, self.page.text(".slider output"))
            self.assertEqual(self.page.texts(".versions .number"), counts, time)
            self.assertRegex(self.path()[-1], last_step)
            has_begun = time != "00:00"
            self.assertEqual(self.links(".lie"), [("wren", "fay")] * has_begun)
            self.assertEqual("has not reached fay yet" in self.page.text(), not has_begun)

    def test_the_slider_says_what_minds_no_longer_record(self):
        self.lie_to_fay()
        self.call("advance", t=3 * DAY)
        self.open("rumours", key="cake", npc="fay", t=2 * HOUR)
        self.assertEqual(self.page.texts(".versions .number"), ["4", "2"])
        self.open("rumours", key="cake", npc="fay", t=3 * HOUR)
        self.assertEqual(self.page.texts(".versions .number"), ["4", "1"])
        self.assertIn("1 other had it by then, but what they believed", self.page.text())

    def test_a_member_of_a_list_leads_to_its_own_path(self):
        self.call("entity", id="wren", attrs={"parents": ["ada", "ben"]})
        self.call("observe", npc="ann", subject="wren", sure=True)
        self.pass_on("ann bob", subject="wren", attr="parents")
        self.pass_on("liar bob", subject="wren", attr="parents", value=["zed"])
        for parent, source in ("zed", "liar"), ("ben", "ann"):
            self.open("beliefs", npc="bob", subject="wren")
            self.page.click(".facet summary", f"parents{parent}")
            self.page.share()
            self.assertEqual(self.page.texts(".facet[open] .value"), [parent])
            self.page.click(".facet[open] a", "How did it spread?")
            self.assertRegex(self.path()[0], f"^{source} .* {parent}$")
            self.page.click(".path a", "bob")
            self.assertEqual(self.page.texts(".facet[open] .value"), [parent])

    def test_a_link_to_a_liar_is_to_the_lie(self):
        self.gossip("liar ann", value="grey")
        self.call("observe", npc="liar", subject="wren", sure=True, t=DAY)
        self.open("beliefs", npc="ann", attr="hair")
        self.page.click(".evidence a", "liar")
        self.assertRegex(self.page.text(".path"), "^liar made it up")
        for kind, words in ("holds[data-npc=liar]", "saw it"), ("liar", "made it up"):
            self.page.click(f".graph .{kind}")
            self.page.share()
            self.assertRegex(self.page.text(".path"), f"^liar {words}")

    def test_a_deeds_time_is_not_its_tellings(self):
        self.steal()
        self.call("tell", npc="ann", to="bob", episode="cake", t=2 * DAY + HOUR)
        for view in "opinions", "rumours":
            self.open(view, npc="bob")
            self.assertIn(
                "Done on Monday, day 0, 00:00; heard of on Wednesday, day 2, 01:00",
                self.page.text(),
            )
        self.page.click(".offers a")
        self.assertIn("done on Monday, day 0", self.page.text(".heading"))
        self.assertIn("told on Wednesday, day 2", self.path()[-1])
        self.page.click(".path a", "bob")
        self.assertIn("heard on day 2, 01:00", self.page.text(".episode summary"))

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
