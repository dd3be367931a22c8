"""Every kind of question."""

from telling import DAY, HOUR, TellingTest

THEFT = "Wren stole a seed cake from Marta at the bakery"

# The question, the method that it is taken for, and some of the answer.
KINDS = [
    ("what did Marta do yesterday morning", "recall", "05:00-07:30  bake"),
    ("what did Wren see on Tuesday", "recall", "Wren saw Marta put out a fire"),
    ("what did Old Nan hear yesterday", "recall", "Wren told Old Nan that the pedlar stole"),
    ("what did Old Nan hear on Wednesday", "recall", "doesn't remember hearing any news"),
    ("what did guard:east hear", "recall", "The other Guard told the Guard that Marta put out"),
    ("what did Marta see yesterday", "where", "the white loaves"),
    ("what is Marta doing", "stm", "Right now Marta is selling bread (rye loaves) in the square."),
    ("sum up Marta's week in two sentences", "story", "every morning. But on Tuesday afternoon"),
    ("what did Marta do on Monday, in 1 sentence", "story", "On Monday"),
    ("what did Marta do on Monday and sum it up", "story", "That evening she played cards"),
    ("when did Marta last play cards", "when", "Marta last played cards with the Guard"),
    ("when did Old Nan last bake", "when", "Old Nan doesn't remember doing that."),
    ("when did Marta last see the peel", "where", "Marta last saw the peel at the bakery this"),
    ("when does Wren usually beg", "when", "Wren usually begs in the morning."),
    ("what does Marta usually do in the morning", "associate", "usually bakes and sells bread."),
    ("what does Marta usually do in the evening", "associate", "She sometimes plays cards."),
    ("what does Wren usually do", "associate", "In the morning Wren usually begs."),
    ("where is the peel", "where", "Marta last saw the peel at the bakery this morning."),
    ("where is Wren", "when", THEFT),
    ("where does Wren think the peel is", "where", "Wren doesn't know where to look."),
    ("why did Wren steal the cake", "why", f"{THEFT} out of hunger. Wren did it to find supper."),
    ("why did Wren do that", "why", "Yesterday morning Wren begged in the square out of hunger."),
    ("why did Wren do that on Wednesday", "why", THEFT),
    ("what did Wren steal", "recall", THEFT),
    ("where did Marta play cards", "recall", "at the Crooked Lantern"),
    ("what does Old Nan know about the theft", "brief", "the pedlar stole a seed cake"),
    ("what does Marta know about the pedlar", "believes", "The pedlar has red hair."),
    ("what does Old Nan know about the Crooked Lantern", "brief", "doesn't know anything"),
    ("what does guard:east think of Wren, and why", "opinion", f"told the Guard that {THEFT}"),
    ("what does Old Nan think of guard:west", "opinion", "has no strong feelings"),
    ("did Old Nan see the theft", "recall", "Wren told Old Nan that"),
    ("who told guard:west about the theft", "recall", "Marta told the Guard that Wren stole"),
    ("who told Old Nan", "recall", "Wren told Old Nan"),
    ("who told Wren about the pedlar", "believes", "Marta told Wren that the pedlar has red hair."),
    ("what did Wren hear today", "believes", "Marta told Wren that the pedlar has red hair."),
    ("who told Marta about the theft", "recall", "Nobody had to tell Marta."),
    ("who knows about the theft", "trace", "Old Nan thinks that it was the pedlar. In all, five"),
    ("who knows about the pedlar's hair", "trace", "Marta and Wren think that the pedlar has red"),
]


class VillageTest(TellingTest):
    def setUp(self):
        super().setUp()
        self.load_village()
        self.gossip_about_the_pedlar()

    def test_each_kind_gives_words_and_the_query_behind_them(self):
        digest = self.call("digest")
        for question, method, words in KINDS:
            with self.subTest(question):
                answer = self.call("ask", question=question)
                self.assertIn(words, answer["text"])
                self.assertEqual(answer["method"], method)
                self.assertEqual(answer["result"], self.call(method, **answer["args"]))
        self.assertEqual(self.call("digest"), digest)

    def test_case_punctuation_and_please_do_not_matter(self):
        for question, _, _ in KINDS:
            expected = self.ask(question).lower()
            for spelt in (f"Please, {question.upper()}?!", f"  {question.lower()} please. "):
                self.assertEqual(self.ask(spelt).lower(), expected, spelt)

    def test_where_somebody_went_is_where_they_were(self):
        yesterday = self.call("stats")["clock"] - DAY
        for actor in ("marta", "nan"):
            self.call("do", actor=actor, task="wade", place="ford", witnesses="wren", t=yesterday)
        self.assertIn("ford", self.ask("Where did Marta go yesterday?"))
        for went, was, hearer in (
            ("Where did Marta go yesterday?", "where was Marta yesterday?", {}),
            ("where did Old Nan go to yesterday", "where was Old Nan yesterday", {}),
            ("where did the peel go", "where is the peel", {}),
            ("where did Wren last go", "where is Wren", {"npc": "marta"}),
            ("where did you go on Tuesday", "where were you on Tuesday", {"npc": "marta"}),
        ):
            with self.subTest(went):
                self.assertEqual(self.ask(went, **hearer), self.ask(was, **hearer))

    def test_somebody_whom_nobody_saw_says_where_they_were(self):
        clock = self.call("stats")["clock"]
        self.call("do", actor="hermit", task="pray", place="cave", t=clock - DAY)
        self.call("begin", actor="hermit", task="dig", place="garden", t=clock)
        self.assertIn("cave", self.ask("where was the hermit yesterday?"))
        self.assertIn("garden", self.ask("where is the hermit?"))
        self.assertNotIn("cave", self.ask("where was the hermit yesterday?", npc="marta"))

    def test_going_to_do_something_is_still_a_deed(self):
        self.call("do", actor="marta", task="go fishing", place="weir")
        self.assertIn("weir", self.ask("where did Marta go fishing"))

    def test_you_answers_in_the_first_person(self):
        answers = {
            "what did you do on Tuesday?": "In the afternoon I put out a fire",
            "sum it up in one sentence": "I put out a fire",
            "what do you think of Wren?": "I think very badly of Wren.",
            "where is the peel?": "I last saw the peel",
            "who stole the cake?": "Wren stole a seed cake from me",
            "what did you see Wren do?": "Wren stole a seed cake from me",
            "what did you hear?": "I don't remember hearing any news.",
        }
        for question, words in answers.items():
            self.assertIn(words, self.ask(question, npc="marta"))
        self.assertIn("the pedlar stole", self.ask("who stole the cake?", npc="nan"))
        self.assertEqual(self.refusal("what did you do?")[0], "bad_request")
        self.assertEqual(self.refusal("what did you do?", npc="Zed")[0], "unknown_npc")

    def test_each_refusal_says_what_to_try(self):
        refusals = [
            ("what is the meaning of life", "bad_request", '"who knows about the theft?"'),
            ("?!", "bad_request", "for example"),
            ("what did Marta do soon", "bad_request", '"soon" as a period'),
            ("sum up Marta's week in 0 sentences", "bad_request", "how many sentences"),
            ("why " * 41, "bad_request", "up to 40 words"),
            ("what did Marat do", "unknown_npc", 'did you mean "Marta"?'),
            ("when did Mrata last bake", "unknown_npc", 'did you mean "Marta"?'),
            ("what does Marta think of Wern", "unknown_npc", 'did you mean "Wren"?'),
            ("where is Wern", "unknown_npc", 'did you mean "Wren"?'),
            ("why did the guard doze", "ambiguous", "guard:east, guard:west"),
            ("what does Old Nan think of the guard", "ambiguous", "guard:east, guard:west"),
            ("what did Holm do", "ambiguous", "h1 (Ann Holm), h2 (Bo Holm)"),
            ("who knows about the dragon", "not_found", '"the dragon"'),
        ]
        self.call("entity", id="h1", name="Ann Holm")
        self.call("entity", id="h2", name="Bo Holm")
        for question, code, words in refusals:
            with self.subTest(question):
                refusal = self.refusal(question)
                self.assertEqual(refusal[0], code)
                self.assertIn(words, refusal[1])

    def test_a_plural_means_all_who_share_the_name(self):
        for actor, task in (("g1", "snore"), ("g2", "yawn")):
            self.call("entity", id=actor, name="Guard")
            self.call("do", actor=actor, task=task, witnesses="cy")
        self.assertRegex(self.ask("what does Cy know about the guards"), "snore.*yawn|yawn.*snore")
        self.assertEqual(self.refusal("what does Cy know about the guard")[0], "ambiguous")
        for actor in ("g1", "g2"):
            self.call("entity", id=actor, name="Hans")
        self.assertEqual(self.refusal("what does Cy know about Hans")[0], "ambiguous")

    def test_the_examples_in_a_refusal_can_be_asked(self):
        self.call("see", npc="marta", objects=["knife"], place="bakery")
        examples = self.refusal("hm")[1].split('"')[3::2]
        self.assertEqual(len(examples), 10)
        for example in examples:
            self.assertNotIn("remember", self.ask(example.replace("last Monday", "Monday")))


class TaskUnderWayTest(TellingTest):
    def setUp(self):
        super().setUp()
        self.call("begin", actor="osric", task="keep watch", why="duty", t=20 * HOUR)
        self.do("osric", "sneeze", 1, 6)

    def test_it_is_what_the_npc_is_doing_whatever_came_since(self):
        self.assertEqual(self.ask("what is Osric doing"), "Right now Osric is keeping watch.")
        self.call("stop", actor="osric")
        self.assertEqual(self.ask("what is Osric doing"), "This morning Osric sneezed.")

    def test_it_reaches_into_today(self):
        self.assertIn("kept watch out of duty", self.ask("why did Osric keep watch today"))


class CrowdTest(TellingTest):
    def test_searches_reach_the_end_of_a_world_of_many_slices(self):
        for number in range(3000):
            self.notify("do", actor=f"n{number}", task="dig", t=HOUR)
        self.call("entity", id="last", name="Zoë Ångström")
        self.do("last", "steal", 0, 9, objects="ruby", place="vault", witnesses="n2999")
        self.call("advance", t=DAY)
        self.assertIn("Zoë Ångström last stole a ruby", self.ask("when did ångström last steal"))
        self.assertIn("N2999 saw it happen.", self.ask("who knows about the theft"))
        self.assertIn("saw the ruby at the vault", self.ask("where is the ruby"))
        self.assertIn('"Zoë Ångström"', self.refusal("what did Ångstrom do")[1])
