"""Ask as a conversation, and the lines that NPCs remember."""

from browser import ROOT
from case import DAY, InspectorTest


class AskTest(InspectorTest):
    world = "demo"

    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.daemon.hearsay("--world", cls.world, "import", ROOT / "client/demo/village.jsonl")

    def ask(self, question):
        self.page.type("main form input", question)
        return self.page.texts(".talk .card")[-1]

    def test_a_follow_up_builds_on_the_last_answer_and_back_takes_it_back(self):
        self.open("ask")
        self.assertIn("fire", self.ask("when did Marta put out a fire?"))
        self.assertIn("Nobody Atall", self.ask("what did Nobody Atall do today?"))
        answer = self.ask("why did Marta do that?")
        self.assertIn("fire", answer)
        self.assertNotIn("bread", answer)
        self.page.share()
        self.assertEqual(self.page.texts(".talk .card")[2:], [answer])
        self.ask("what did Wren do yesterday?")
        self.page.back()
        self.assertEqual(self.page.texts(".talk .card")[2:], [answer])
        self.page.click("button", "Start again")
        self.assertEqual(self.page.texts(".talk .card"), [])

    def test_the_listener_decides_what_is_admitted(self):
        self.open("ask", npc="wren", q="who stole the cake?")
        self.assertIn("as they would a stranger", self.page.text(".view"))
        self.assertNotIn("stole", self.page.text(".answer"))
        self.page.click(".listener summary")
        self.page.click(".listener a", "Old Nan")
        self.assertIn("as they would Old Nan", self.page.text(".view"))
        self.assertIn("the pedlar", self.page.text(".answer"))
        self.page.click(".view button", "Hear everything")
        self.assertIn("keeps nothing back", self.page.text(".view"))
        self.assertIn("I stole", self.page.text(".answer"))

    def test_see_their_days_opens_the_day_that_was_asked_about(self):
        for question, day in [
            ("what did Marta do yesterday?", 3),
            ("sum up Marta's Tuesday", 1),
            ("when did Marta put out a fire?", 1),
        ]:
            self.open("ask", q=question)
            self.page.click("main a", "See their days")
            self.assertEqual(self.page.attributes(".day[open]", "data-day"), [str(day)], question)

    def test_examples_name_people_and_can_be_answered(self):
        for params, name in ({}, "Marta"), ({"npc": "marta"}, "Wren"):
            self.open("ask", **params)
            examples = self.page.texts(".examples button:not(.plain)")
            self.assertIn(name, examples[-1])
            self.open("ask", q="\n".join(examples), **params)
            self.assertEqual(len(self.page.texts(".answer")), len(examples))
            self.assertEqual(self.page.texts("[role=alert]:not(:empty)"), [])

    def test_a_refusal_speaks_of_the_page(self):
        self.open("ask", q="what did you do today?\nflibber jabber\n" + "why " * 9000)
        refusals = self.page.texts(".talk [role=alert]")
        self.assertEqual(len(refusals), 3)
        self.assertIn("Pick an NPC", refusals[0])
        self.assertNotRegex(" ".join(refusals), r"`|\bnpc\b|limits|Marta")


class SpeechTest(InspectorTest):
    def test_lines_are_listed_searched_and_traced(self):
        self.call("say", npc="pat", to="ann", text="My sister Ingrid sails.", overheard_by=["bob"])
        self.call("say", npc="ann", to="pat", text="Fine weather.", t=DAY)
        self.call("say", npc="ann", text="I owe Pat a coin.", pinned=True)
        self.call("do", actor="ann", task="greet", target="ingrid")
        self.open("speech", npc="ann")
        self.assertIn("3 lines and notes", self.page.text(".heading"))
        self.assertEqual(
            self.page.texts("blockquote"),
            ["I owe Pat a coin.", "Fine weather.", "My sister Ingrid sails."],
        )
        self.assertIn("pat to ann, overheard by bob", self.page.texts(".entries li")[2])
        self.page.type("main input", "ingrid")
        self.assertCountEqual(
            self.page.texts(".entries .deed"),
            ["pat to ann, overheard by bob", "ann greeted Ingrid"],
        )
        self.page.type("main input", "sailing")
        self.page.click(".entries a", "That day")
        self.assertEqual(
            self.page.text(".episode[open] .line"), "pat said “My sister Ingrid sails.” to ann"
        )
        self.page.click(".episode[open] a", "Who knows of it?")
        self.assertEqual(self.links(), [("pat", "ann"), ("pat", "bob")])
        self.assertIn("ann heard it said", self.path()[-1])
