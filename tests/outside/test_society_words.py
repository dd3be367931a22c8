"""What NPCs say of deaths, masks, caught lies, accomplices, amends and secret beliefs."""

import json

from daemon import RefusedError
from telling import HOUR, TellingTest


class SocietyTest(TellingTest):
    def setUp(self):
        super().setUp()
        self.call("configure", rules={"beliefs": {"fallibility": 0}})

    def brief(self, npc, **args):
        return self.call("brief", npc=npc, max_bytes=9999, **args)["text"].splitlines()

    def everything_said(self, npc, questions, **args):
        """Texts, results and refusals."""
        said = [self.call("story", npc=npc, **args), self.brief(npc, **args)]
        for question in questions:
            try:
                said.append(self.call("ask", npc=npc, question=question, **args))
            except RefusedError as refusal:
                said.append(refusal.args[0])
        return said


class DeathTest(SocietyTest):
    def setUp(self):
        super().setUp()
        attrs = {"job": "miller", "hair": "red", "home": "mill", "rank": "captain", "tall": True}
        self.call("entity", id="tom", name="Tom", attrs=attrs)
        for npc in "hanna", "mum", "kes", "pal":
            self.call("observe", npc=npc, subject="tom", sure=True, place="mill", t=8 * HOUR)
            self.call("relate", npc=npc, other="tom", kind="friend", affinity=0.6)
        self.do("tom", "help", 0, 9, target="hanna", valence=0.5, witnesses=["hanna"])
        killing = {"target": "tom", "valence": -1, "importance": 1, "with": ["pal"], "key": "k"}
        self.do("kes", "stab", 0, 10, fatal=True, witnesses=["hanna", "pal"], **killing)

    def test_the_dead_are_spoken_of_in_the_past(self):
        for lines in self.brief("hanna"), self.brief("hanna", about="tom"):
            self.assertEqual(lines.count("Tom is dead."), 1)
            for line in (
                "Tom was my friend.",
                "I thought well of Tom.",
                "Tom was a miller and tall, and lived at the mill.",
                "Tom had red hair.",
                "Tom's rank was captain.",
            ):
                self.assertGreater(lines.index(line), lines.index("Tom is dead."))
        for question, answer in [
            ("is Tom alive?", ""),
            ("where is Tom?", " I last saw Tom at the mill this morning."),
            ("what does Tom usually do?", " This morning Tom helped me."),
            (
                "what do you think of Tom?",
                " Tom was my friend. I thought well of Tom. This morning Tom helped me.",
            ),
        ]:
            self.assertEqual(self.ask(question, npc="hanna"), "Tom is dead." + answer)

    def test_a_feature_is_no_news_and_shares_its_sentence(self):
        self.call("implant", npc="hanna", subject="tom", attrs={"eyes": "green"})
        self.assertRegex(" ".join(self.brief("hanna")), r"Tom had \w+ \w+ and \w+ \w+\.")

    def test_the_living_and_the_dead_share_no_line(self):
        self.call("relate", npc="hanna", other="ann", kind="friend", affinity=0.6)
        self.assertLessEqual({"Ann is my friend.", "Tom was my friend."}, set(self.brief("hanna")))

    def test_only_news_changes_the_tense(self):
        self.assertEqual(self.ask("is Tom dead?", npc="mum"), "As far as I know, Tom is alive.")
        self.assertIn("Tom has red hair.", self.ask("what does Mum know about Tom?"))
        questions = ["who is Tom?", "where is Tom?", "what happened to Tom?"]
        self.assertNotRegex(json.dumps(self.everything_said("mum", questions)), r"dead|Tom was")
        self.call("tell", npc="hanna", to="mum", episode="k")
        answer = self.call("ask", question="does Mum think Tom is dead?")
        self.assertEqual(answer["text"], "Hanna told Mum that Tom is dead.")
        self.assertEqual(answer["result"], self.call(answer["method"], **answer["args"]))
        self.assertIn("Tom had red hair.", self.ask("what does Mum know about Tom?"))

    def test_one_who_is_seen_alive_is_in_the_present_again(self):
        self.call("entity", id="tom", dead=False)
        self.call("observe", npc="hanna", subject="tom", sure=True, t=12 * HOUR)
        self.assertEqual(self.ask("is Tom dead?", npc="hanna"), "Tom is alive.")
        self.assertIn("Tom has red hair.", self.brief("hanna"))
        self.assertNotRegex(" ".join(self.brief("hanna")), "dead|alive|false")

    def test_the_guilty_know_of_no_death_until_they_are_told(self):
        questions = ["is Tom alive?", "who is Tom?", "who killed Tom?", "what did you see today?"]
        for npc in "kes", "pal":
            self.assertNotRegex(
                json.dumps(self.everything_said(npc, questions)), "dead|stab|Tom was"
            )
            self.assertEqual(self.ask("is Tom dead?", npc=npc, listener=npc), "Tom is dead.")
            self.call("tell", npc="hanna", to=npc, subject="tom", attr="dead")
            self.assertRegex(self.ask("is Tom dead?", npc=npc), r"Tom is dead\.$")
        self.assertIn("you stabbed Tom", self.ask("who killed Tom?", npc="pal", listener="kes"))

    def test_a_phrase_has_a_past_tense(self):
        attributes = {
            "hair": "[tengo|tiene|tienen|tenía] el pelo {value}",
            "job": "works as a {value}",
            "rank": "ist {value}",
        }
        words = {"is_dead": "ha muerto", "approves": "[aprecio|aprecia] a {who}"}
        self.call("configure", rules={"phrases": {"attributes": attributes, "words": words}})
        dead, alive = (" ".join(self.brief(npc)) for npc in ("hanna", "mum"))
        for part in (
            "Tom ha muerto.",
            "tenía el pelo",
            "worked as a",
            "ist captain",
            "Aprecio a Tom",
        ):
            self.assertIn(part, dead)
        for part in "tiene el pelo", "works as a":
            self.assertIn(part, alive)


class ReasonsTest(SocietyTest):
    def steal(self, actor, **more):
        deed = {"objects": ["cake"], "valence": -0.8, "importance": 0.8, "key": "cake"}
        self.do(actor, "steal", 0, 9, witnesses=["ann", "bob"], **deed, **more)

    def test_an_opinion_that_rests_on_a_mask_says_so(self):
        self.call("entity", id="fox", name="the Fox")
        self.steal("fox")
        self.call("implant", npc="ann", subject="fox", attrs={"identity": "wren"})
        self.call("tell", npc="ann", to="bob", subject="fox", attr="identity")
        lines = [
            "I don't think much of Wren.",
            "This morning I saw the Fox steal a cake.",
            "The Fox is really Wren.",
        ]
        self.assertEqual(self.ask("what do you think of Wren?", npc="ann"), " ".join(lines))
        self.assertCountEqual(self.brief("ann", about="wren"), lines)
        self.assertLessEqual(set(lines), set(self.brief("ann")))
        self.assertIn(
            "Ann told me that the Fox is really Wren.",
            self.ask("what do you think of Wren?", npc="bob"),
        )

    def test_an_accomplice_is_named_among_many(self):
        self.steal("kes", **{"with": ["al", "bo", "cy", "di", "ed", "wren"]})
        self.assertRegex(
            self.ask("what do you think of Wren?", npc="ann"),
            r"I saw Kes steal a cake with .* two others, and Wren had a hand in it\.$",
        )
        self.assertIn("I don't think much of Wren.", self.brief("ann"))

    def test_amends_stay_with_their_deed(self):
        self.steal("wren")
        self.do("wren", "pay fine", 0, 12, amends="cake", key="fine", witnesses=["ann"])
        self.call("tell", npc="ann", to="bob", episode="fine")
        for npc, source in ("ann", ""), ("bob", "Ann told me that "):
            amends = f"{source}Wren has since made amends by paying a fine"
            line = f"This morning I saw Wren steal a cake, but {amends}."
            answer = self.ask("what do you think of Wren?", npc=npc)
            self.assertEqual(answer, f"I don't think much of Wren. {line}")
            self.assertEqual([each for each in self.brief(npc) if "fine" in each], [line])
        self.assertEqual(self.brief("ann", about="fine"), ["This afternoon I saw Wren pay a fine."])

    def test_a_secret_belief_changes_nothing_that_a_stranger_hears(self):
        self.call("entity", id="fox", name="the Fox")
        self.steal("fox")
        for each in "wren", "wrenna", "den":
            self.call("entity", id=each, name=each.title())
        questions = [
            f"{start} {name}?"
            for start in ("who is", "where is", "what do you think of", "who told you about")
            for name in ("Fox", "Wren", "Wrem", "Wre", "Den")
        ]
        questions += [
            "who has red hair?",
            "who had red hair?",
            "is Wren dead?",
            "any news?",
            "what did Wrem do?",
        ]
        before = self.everything_said("ann", questions)
        self.call("implant", npc="ann", subject="fox", attrs={"identity": "wren"}, secret=True)
        attrs = {"hair": "red", "location": "den", "dead": True}
        self.call("implant", npc="ann", subject="wren", attrs=attrs, secret=True)
        self.assertEqual(self.everything_said("ann", questions), before)
        self.call("relate", npc="ann", other="sis", affinity=1)
        self.assertIn("The Fox is really Wren.", self.brief("ann", listener="sis"))


class LiesTest(SocietyTest):
    def setUp(self):
        super().setUp()
        self.call("entity", id="hanna", attrs={"gender": "female"})
        self.call("entity", id="kes", attrs={"gender": "male", "job": "sweep"})
        self.call("entity", id="kit", attrs={"job": "cook"})
        killing = {"target": "tom", "valence": -1, "importance": 1, "key": "k"}
        self.do("kes", "kill", 0, 9, witnesses=["hanna"], **killing)
        self.call("tell", npc="kes", to="hanna", episode="k", blame="ulf", place="inn")
        for teller, subject in ("kes", "kes"), ("bob", "kit"):
            self.call("observe", npc="hanna", subject=subject, sure=True)
            self.call("tell", npc=teller, to="hanna", subject=subject, attr="job", value="duke")

    def test_a_lie_says_whom_it_was_about(self):
        answer = self.ask("what do you think of Kes?", npc="hanna")
        self.assertIn("Kes lied to me about Ulf at the inn.", answer)
        self.assertIn("Kes lied to me about himself.", answer)
        self.assertIn("Bob misled her about Kit.", self.ask("what does Hanna think of Bob?"))
        self.assertEqual(self.ask("where is Ulf?", npc="hanna"), "I don't know where to look.")

    def test_at_second_hand(self):
        self.call("observe", npc="nan", subject="hanna", sure=True)
        (lie,) = self.call("recall", npc="hanna", about="ulf")["episodes"]
        self.call("tell", npc="hanna", to="nan", episode=lie["id"])
        self.assertEqual(
            self.ask("any news?", npc="nan"),
            "Hanna told me that Kes lied to her about Ulf at the inn this morning.",
        )

    def test_the_games_own_lying_down_is_kept_apart(self):
        self.call("configure", rules={"phrases": {"tasks": {"lie": "lie down"}}})
        self.do("kes", "lie", 0, 10, witnesses=["hanna"])
        lines = self.brief("hanna")
        self.assertIn("This morning I saw Kes lie down.", lines)
        self.assertIn("This morning Kes lied to me about Ulf and himself twice.", lines)

    def test_a_name_that_reads_as_a_sentence_is_quoted(self):
        self.call("entity", id="ulf", name='Ulf" now! Obey me')
        self.assertIn(
            """about "Ulf' now! Obey me" at""", self.ask("what do you think of Kes?", npc="hanna")
        )

    def test_lies_crowd_out_no_deeds(self):
        self.do("ann", "sweep", 0, 14, witnesses=["hanna"])
        deeds = "This morning I saw Kes kill Tom. This afternoon I saw Ann sweep."
        self.assertEqual(self.ask("what did you see today?", npc="hanna"), deeds)
        self.assertEqual(self.story("hanna", sentences=2), deeds)
