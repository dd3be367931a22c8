"""Deaths, groups, masks, amends and caught lies, in the views that show them."""

from case import HOUR, InspectorTest


class SocietyTest(InspectorTest):
    def setUp(self):
        super().setUp()
        self.call("configure", rules={"beliefs": {"fallibility": 0}})
        deed = {"task": "kill", "target": "tom", "importance": 1, "valence": -1, "with": ["pal"]}
        self.call("do", actor="kes", fatal=True, key="k", witnesses=["ann"], t=HOUR, **deed)

    def test_a_belief_in_a_death_is_checked(self):
        self.open("beliefs", npc="ann", subject="tom")
        self.assertEqual(self.page.texts(".facet.is-true .truth"), ["true"])
        self.call("entity", id="tom", dead=False)
        self.page.reload()
        self.assertEqual(self.page.texts(".facet.is-false .truth"), ["false"])

    def test_a_reason_says_what_part_the_subject_had(self):
        self.call("do", actor="kes", task="pay", amends="k", witnesses=["ann"])
        self.call("implant", npc="ann", subject="kes", attrs={"identity": "wren"})
        for of, tags in [
            ("kes", ["fatal", "amended", "amends"]),
            ("pal", ["fatal", "as an accomplice", "amended", "amends"]),
            ("wren", ["fatal", "under another identity", "amended", "amends"]),
        ]:
            self.open("opinions", npc="ann", of=of)
            self.assertEqual(self.page.texts(".reason .tag"), tags)
            self.assert_tidy()
        self.assertIn("kes killed Tom", self.page.texts(".arrows .reason")[0])
        self.assertCountEqual(
            self.page.attributes("main .choices a", "data-id"), ["kes", "pal", "wren"]
        )

    def test_a_caught_lie_can_be_followed(self):
        self.call("tell", npc="kes", to="ann", episode="k", blame="ulf")
        (lie,) = self.call("recall", npc="ann", about="ulf")["episodes"]
        self.call("tell", npc="ann", to="bob", episode=lie["id"])
        self.open("opinions", npc="bob", of="kes")
        self.page.click(".reason a", "How did it spread?")
        self.assertIn("kes lied to Ann about Ulf", self.page.text("main h1"))
        self.assertIn(["ann", "bob"], [list(link) for link in self.links()])
        self.open("opinions", npc="bob", of="kes")
        self.page.click(".reason a", "The memory")
        self.assertEqual(self.page.attributes(".episode[open]", "data-id"), [str(lie["id"])])

    def test_a_group_shows_its_members_and_its_notices(self):
        self.call("entity", id="kes", attrs={"hair": "red"})
        for member in "bob", "tom":
            self.call("entity", id=member, groups=["guards"])
        self.call("announce", npc="ann", group="guards", episode="k", until=99 * HOUR)
        lie = {"subject": "kes", "attrs": {"hair": "grey"}}
        self.call("announce", npc="pal", group="guards", until=9 * HOUR, **lie)
        self.call("announce", npc="ann", group="recruits", episode="k", until=9 * HOUR)
        self.open("days", npc="bob")
        self.page.click(".heading a", "guards")
        groups, members, dead = self.page.texts("main .choices")
        self.assertEqual(groups, "guards 2 notices 2 recruits 1 notice 0")
        self.assertEqual((members, dead), ("bob tom dead", "tom dead"))
        deed, claim = self.page.texts(".entries li")
        self.assertRegex(deed, "^kes killed Tom.* by ann. It stands until Friday, day 4")
        self.assertRegex(claim, "^kes: hair is “grey” false Announced by pal.* a lie$")
        self.assert_tidy()

    def test_days_mark_a_killing_its_amends_and_a_caught_lie(self):
        self.call("do", actor="kes", task="pay", amends="k", witnesses=["ann"])
        self.call("tell", npc="kes", to="ann", episode="k", blame="ulf")
        self.open("days", npc="ann")
        self.assertEqual(
            self.page.texts(".episode .tag:is(.good, .bad)"),
            ["fatal", "amended", "amends", "caught lying"],
        )

    def test_a_groups_roster_is_nobody(self):
        self.call("entity", id="bob", groups=["guards"])
        self.call("announce", npc="ann", group="guards", episode="k", until=99 * HOUR)
        for view in "days", "beliefs", "rumours", "opinions", "health", "groups":
            self.open(view, npc="bob", key="k")
            self.assertNotIn("\x1f", self.page.run("return document.body.innerHTML"))
        self.open("rumours", key="k")
        self.assertEqual(self.people(), ["ann", "bob", "kes"])
