"""What surrounds the views: pickers, keys, themes, tokens, errors, and players' own text."""

from typing import ClassVar

from browser import eventually
from case import InspectorTest
from selenium.webdriver import Keys

MARKUP = "<img src=x onerror=window.ran=true>"


class FrameTest(InspectorTest):
    def test_markup_in_a_name_shows_as_text(self):
        odd_id = f"{MARKUP}#&?=/ 💬"
        self.call("entity", id=odd_id, name=MARKUP, attrs={MARKUP: MARKUP})
        details = {"valence": -1, "importance": 0.8, "text": MARKUP, "key": MARKUP}
        self.call("do", actor=odd_id, task=MARKUP, witnesses=["ann"], **details)
        self.call("observe", npc="ann", subject=odd_id, sure=True)
        self.call("entity", id="ann", groups=[MARKUP])
        self.call("announce", npc="ann", group=MARKUP, episode=MARKUP, until=99)
        self.call("say", npc=odd_id, to="ann", text=MARKUP)
        self.open("days")
        self.page.click("#npcs a", MARKUP)
        self.assertEqual(self.page.text("h1"), MARKUP)
        self.assertEqual(self.page.driver.title, f"{MARKUP} · Days · Hearsay")
        for view, params in [
            ("days", {"npc": "ann"}),
            ("beliefs", {"npc": "ann", "attr": MARKUP}),
            ("rumours", {"npc": "ann"}),
            ("rumours", {"key": MARKUP}),
            ("opinions", {"npc": "ann"}),
            ("ask", {"npc": "ann", "q": "what did you see today?"}),
            ("rumours", {}),
            ("rumours", {"find": MARKUP, "group": MARKUP}),
            ("opinions", {"of": odd_id}),
            ("groups", {}),
            ("speech", {"npc": "ann"}),
            ("days", {"world": MARKUP}),
        ]:
            with self.subTest(view=view, **params):
                self.open(view, **params)
                self.assertIn(MARKUP, self.page.text())
                self.assertEqual(self.page.attributes("img", "src"), ["inspector/icon.svg"])
        self.assertIsNone(self.page.run("return window.ran"))

    def test_the_policy_allows_only_the_daemons_own_files(self):
        reply, _ = self.daemon.fetch("GET", "/")
        policy = reply.headers["Content-Security-Policy"]
        self.assertRegex(policy, "^default-src 'none'; script-src 'self';.*frame-ancestors 'none'")
        self.assertNotIn("unsafe", policy)
        self.open("health")
        parse = "try { document.body.innerHTML = arguments[0] } catch (error) { return error.name }"
        self.assertEqual(self.page.run(parse, MARKUP), "TypeError")
        self.assertIn("TrustedHTML", "".join(self.page.errors()))
        self.assertIn(b"Bostock", self.daemon.fetch("GET", "/inspector/lib/d3-shape.txt")[1])
        for verb, path, status in ("POST", "/", 405), ("GET", "/inspector/../run", 404):
            self.assertEqual(self.daemon.fetch(verb, path)[0].status, status)

    def test_the_picker_fetches_one_page_of_a_world_too_large_to_list(self):
        self.load({"method": "entity", "id": f"npc-{number:05}"} for number in range(25_000))
        self.call("entity", id="npc-24998", name="Zoë Quill")
        self.open("days")
        self.assertEqual(len(self.page.texts("#npcs a")), 50)
        self.page.click("#npcs button", "Show more")
        self.assertEqual(self.page.texts("#npcs a"), [f"npc-{number:05}" for number in range(100)])
        self.page.press("/")
        self.page.press("ZOË", Keys.ENTER)
        eventually(lambda: self.page.texts("h1") == ["Zoë Quill"])
        self.page.press("/")
        self.page.press("dragon")
        self.assertEqual(self.page.text("#npcs .choices"), "Nothing matches “dragon”.")

    def test_the_keyboard_reaches_worlds_npcs_views_and_episodes(self):
        for world in "north", "south":
            for npc in "ann", "bob":
                self.daemon.call("do", world=world, actor=npc, task=f"walk {world}")
        self.open("days", world="north")
        self.page.press("w")
        self.page.press("sou", Keys.ENTER)
        eventually(lambda: self.page.text("#world") == "south")
        for key in "/", Keys.DOWN, Keys.DOWN, Keys.ENTER:
            self.page.press(key)
        self.assertEqual(self.page.text("h1"), "bob")
        for key, tab in ("2", "Beliefs"), ("6", "Health"), ("1", "Days"):
            self.page.press(key)
            self.assertEqual(self.page.text("#tabs [aria-current]"), tab)
        for key in Keys.TAB, Keys.DOWN, Keys.ENTER:
            self.page.press(key)
        self.assertIn("walk south", self.page.text(".episode[open]"))
        self.page.press("?")
        self.assertIn("Find an NPC", self.page.text("dialog[open]"))
        self.page.press(Keys.ESCAPE)
        self.page.back()
        self.assertEqual(self.page.text("#tabs [aria-current]"), "Health")

    def test_tab_passes_over_the_list_and_the_first_stop_skips_it_all(self):
        self.load({"actor": f"npc-{number}", "task": "dig", "t": 0} for number in range(60))
        self.open("days", npc="npc-1")
        is_in_view = "return document.querySelector('main').contains(document.activeElement)"
        for keys in ["/", Keys.TAB], ["/", Keys.ESCAPE, "v"]:
            for key in keys:
                self.page.press(key)
            self.assertTrue(self.page.run(is_in_view), keys)
        self.page.run("document.querySelector('button, a').focus()")
        self.page.press(Keys.ENTER)
        self.assertTrue(self.page.run(is_in_view))

    def test_people_come_first_are_marked_and_are_found_without_accents(self):
        self.call("entity", id="a", name="the mill", kind="building")
        self.call("entity", id="b", name="Old Tom", kind="person", dead=True)
        self.call("entity", id="c", name="Émile Roux", kind="person")
        self.open("days")
        self.assertEqual(
            self.page.texts("#npcs a"), ["Émile Roux c", "Old Tom dead", "the mill building"]
        )
        for typed in "emile", "roux  EMI":
            self.page.type("#npcs input", typed, submits=False)
            self.assertEqual(self.page.texts("#npcs a"), ["Émile Roux c"])

    def test_two_guards_are_told_apart(self):
        for side in "east", "west":
            self.call("entity", id=side, name="Guard")
        self.call("do", actor="wren", task="bribe", target="west", witnesses=["east"])
        for view in "days", "beliefs", "opinions", "ask", "speech":
            self.open(view, npc="east")
            self.assertIn("Guard (east)", self.page.text("h1"))
        self.open("days", npc="wren")
        self.assertEqual(self.page.texts(".episode .line"), ["bribed the Guard (west)"])

    def test_a_view_says_when_it_is_stale(self):
        self.call("do", actor="ann", task="dig", t=0)
        self.open("days", npc="ann")
        self.assertEqual(self.page.text("#notice"), "")
        self.call("relate", npc="ann", other="ann's dog", affinity=1)
        eventually(lambda: "The world has changed" in self.page.text("#notice"))
        self.call("do", actor="ann", task="rest")
        self.page.click("#notice button")
        self.assertEqual(self.page.texts(".episode .line"), ["dig", "rest"])
        self.assertEqual(self.page.text("#notice"), "")

    def test_the_theme_follows_the_system_until_one_is_chosen(self):
        def is_dark():
            colour = self.page.run("return getComputedStyle(document.body).backgroundColor")
            return int(colour.removeprefix("rgb(").split(",")[0]) < 128

        self.page.prefer("dark")
        self.open("health")
        eventually(is_dark)
        self.page.click("#theme")
        self.page.reload()
        self.assertFalse(is_dark())

    def test_empty_and_mistaken_addresses_say_what_to_do(self):
        self.call("entity", id="ann", attrs={"hair": "red"})
        for view, params, words in [
            ("days", {"world": "atlantis"}, "There is no world “atlantis”"),
            ("days", {"npc": "anne"}, "This world has never met them"),
            ("opinions", {"npc": "anne"}, "This world has never met them"),
            ("nonsense", {"npc": "ann", "day": "x", "episode": "-"}, "No episodes"),
            ("beliefs", {"npc": "ann"}, "No beliefs"),
            ("opinions", {"npc": "ann"}, "No opinions"),
            ("rumours", {"key": "cake"}, "Nobody remembers that"),
            ("rumours", {"subject": "ann", "attr": "hair"}, "Nobody holds it"),
            ("rumours", {"subject": "ann", "attr": ""}, "Part of the link is empty"),
            ("groups", {}, "No groups"),
            ("speech", {"npc": "ann"}, "remembers nothing that was said"),
        ]:
            with self.subTest(view=view, **params):
                self.open(view, **params)
                self.assertIn(words, self.page.text())
                self.assertNotIn("`", self.page.text())
                self.assertEqual(self.page.texts("main code"), [])


class TokenTest(InspectorTest):
    own_daemon: ClassVar = {"token": "sésame"}

    def test_a_token_is_asked_for_once_and_outlasts_a_restart(self):
        self.page.open(self.daemon)
        self.page.press(Keys.ESCAPE)
        self.assertIn("This daemon needs a token", self.page.text())
        self.page.click("button", "Try again")
        self.page.press("barley", Keys.ENTER)
        eventually(lambda: "does not know that token" in self.page.text("#token-problem"))
        self.page.press(self.daemon.token, Keys.ENTER)
        self.assertIn("No world yet", self.page.text())

        self.call("do", actor="ann", task="bake")
        self.page.reload()
        self.page.click("#npcs a", "ann")
        self.assertNotIn("same", self.page.driver.current_url)

        self.daemon.stop()
        self.page.click("#refresh")
        self.assertIn("The daemon does not answer", self.page.text())
        self.daemon.start()
        eventually(lambda: self.page.texts(".episode .line") == ["bake"])
