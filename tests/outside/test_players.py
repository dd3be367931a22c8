"""What a player types at an NPC."""

from daemon import RefusedError
from telling import DAY, HOUR, TellingTest

MURDER = "Kes stab Tom"
THEFT = "Wren stole a seed cake from me"
PEOPLE = {
    "marta": ("Marta Holm", {"job": "baker", "gender": "female", "age": 41, "home": "cottage"}),
    "tom": ("Tom", {"job": "miller", "gender": "male", "spouse": "ida"}),
    "kes": ("Kes", {"job": "poacher", "gender": "male", "hair_colour": "red"}),
    "wren": ("Wren", {"job": "beggar", "gender": "female"}),
    "bors": ("Bors", {"job": "blacksmith", "gender": "male", "workplace": "forge"}),
    "nan": ("Old Nan", {"gender": "female"}),
    "ida": ("Ida", {"gender": "female"}),
}


class PlayerTest(TellingTest):
    """It is Friday morning, and Aldric is talking to Marta."""

    def setUp(self):
        super().setUp()
        for npc, (name, attrs) in PEOPLE.items():
            self.call("entity", id=npc, name=name, attrs=attrs)
            if npc != "marta":
                self.call("observe", npc="marta", subject=npc, sure=True)
        self.call("entity", id="p1", name="Aldric", kind="player")
        self.call("relate", npc="marta", other="tom", kind="brother", affinity=0.8)
        seen = {"witnesses": "marta", "importance": 0.8}
        self.do("nan", "marry", 0, 12, target="bors", place="chapel", valence=0.5, **seen)
        self.do("p1", "sell", 1, 10, objects="flour", target="marta", **seen)
        self.do("marta", "sell", 1, 11, objects="bread", target="p1", place="square")
        self.do("marta", "bathe", 1, 20, place="river")
        theft = {"objects": "seed cake", "target": "marta", "place": "bakery", "valence": -0.8}
        self.do("wren", "steal", 2, 19, **theft, **seen)
        self.do("marta", "play cards", 2, 20, place="inn", why="boredom", **{"with": ["nan"]})
        self.do("marta", "wash dishes", 3, 9, place="kitchen")
        self.do("marta", "eat lunch", 3, 14, objects="microwave", place="kitchen")
        self.do("marta", "pray", 3, 16, place="chapel")
        self.do("marta", "sweep", 3, 17, place="yard")
        murder = {"target": "tom", "objects": "knife", "place": "mill", "fatal": True}
        self.do("kes", "stab", 3, 23, **murder, witnesses="marta", importance=1, valence=-1)
        self.call("advance", t=4 * DAY + 11 * HOUR)

    def say(self, question, **args):
        return self.ask(question, **{"npc": "marta", "listener": "p1", **args})

    def expect(self, answers):
        for question, pattern in answers.items():
            with self.subTest(question):
                self.assertRegex(self.say(question), pattern)

    def talk(self, *turns, **view):
        """Each turn is a question and a pattern for its answer."""
        thread = ""
        for question, pattern in turns:
            answer = self.call("ask", question=question, thread=thread, **view)
            self.assertRegex(answer["text"], pattern, question)
            thread = answer["thread"]


class Deeds(PlayerTest):
    def test_a_death_is_found_by_any_of_its_parts(self):
        for question in (
            "who killed Tom?",
            "who was killed?",
            "did you see who killed Tom?",
            "who killed your brother?",
            "who murdered the miller",
            "what happened at the mill last night?",
            "how did poor Tom die",
            "whos the murderer",
            "who do u think killed tom",
            "who was at the mill",
            "what did Kes do after the theft",
        ):
            with self.subTest(question):
                self.assertIn(MURDER, self.say(question))

    def test_a_wrong_guess_is_corrected(self):
        self.expect(
            {
                "did Wren kill Tom?": f"^No. .*{MURDER}",
                "you killed Tom, didn't you?": f"^No. .*{MURDER}",
                "who killed Tom today?": f"^I don't remember that happening then. .*{MURDER}",
                "did Wren steal the knife?": f"^Not that I know of. .*{THEFT}",
                "who killed Tom at the inn?": f"^That is not quite .*{MURDER}.* mill",
                "has Bors done anything wrong?": "^Not that I know of.$",
                "who killed Bors?": "^As far as I know, Bors is alive.$",
                "did Kes die?": "^As far as I know, Kes is alive.$",
            }
        )

    def test_a_word_that_fits_nothing_is_no_ground_for_ignorance_or_for_a_yes(self):
        self.assertIn(THEFT, self.say("who pilfered the cake?"))
        self.assertRegex(self.say("did Wren steal the golden cake?"), f"^On Wednesday.*{THEFT}")

    def test_kindred_words_are_not_confused(self):
        self.expect(
            {
                "when did you last bathe?": "bathed .*Tuesday",
                "when did you last use the microwave?": "microwave .*yesterday afternoon",
                "where did you go yesterday?": "kitchen, .*chapel, .*yard and at the mill",
                "where were you when Tom was killed?": "^I was at the mill.$",
                "who did Bors marry?": "Old Nan marry Bors",
            }
        )

    def test_last_night_begins_with_the_evening(self):
        self.do("ida", "weave", 3, 19, place="loft")
        self.assertEqual(self.say("where were you last night?", npc="ida"), "I was at the loft.")

    def test_a_tool_is_not_what_was_mended(self):
        self.call("do", actor="bors", task="repair", target="bell", objects="hammer")
        self.assertIn(
            "I repaired the bell with a hammer", self.say("who fixed the bell", npc="bors")
        )

    def test_other_ways_of_asking(self):
        self.expect(
            {
                "has anyone died lately?": MURDER,
                "was it Wren who stabbed Tom": f"^No. .*{MURDER}",
                "are you sure it was Kes?": f"^Yes. .*{MURDER}",
                "why would Kes want to kill Tom?": f"^I don't know why. .*{MURDER}",
                "I heard someone got stabbed, do you know anything about that?": MURDER,
                "what crimes have been committed this week?": f"{THEFT}.*{MURDER}",
                "did you rob Wren?": f"^No. .*{THEFT}",
                "where were you two nights ago": "^I was at the bakery and at the inn.$",
                "what were you up to yesterday afternoon": "prayed",
                "when did we first meet?": "you sold flour",
                "did you go to the wedding?": "^Yes. .*marry",
                "has Wren done anything wrong": THEFT,
                "what happened between Kes and Tom": MURDER,
                "how do you know Kes did it?": f"^Nobody had to tell me. .*{MURDER}",
                "who stabed your brother": MURDER,
                "where were you at midnight last night": "mill",
                "who made off with the cake": f"^On Wednesday.*{THEFT}",
                "you think I stole the cake?": f"^No. .*{THEFT}",
                "have we traded before": "^Yes.",
                "what's the worst thing you've seen": f"^[^.]*{MURDER}[^.]*. Tom is dead.$",
                "wat did wren steel": f"^I am not sure, but I know this. .*{THEFT}",
                "who stoel the cake": THEFT,
                "who used the microwive": "ate lunch",
                "has anything gone missing": THEFT,
                "did you see anything odd at the mill": MURDER,
                "did you watch the wedding": "^Yes.",
                "who was with you at the wedding": "Old Nan marry Bors",
                "who has the cake now": THEFT,
                "who is the most dangerous man round here": "^I think very badly of Kes.",
                "what's the best thing that happened": "^[^.]*marry[^.]*.$",
                "what crimes has Kes committed?": f"^[^.]*{MURDER}[^.]*. Tom is dead.$",
                "anything happen down at the mill?": MURDER,
                "did you see the theft yourself?": "^Yes.",
                "where can I buy bread": "I sold bread",
            }
        )

    def test_it_knows_who_was_there_and_whom_it_told(self):
        fire = {"objects": "barn", "importance": 1, "valence": -1, "key": "fire"}
        self.call("do", actor="bors", task="burn", witnesses=["marta", "ida"], **fire)
        self.call("do", actor="kes", task="poach", witnesses="nan", importance=0.8, key="poach")
        self.call("tell", npc="marta", to="nan", episode="fire")
        self.call("tell", npc="nan", to="marta", episode="poach")
        slur = {"target": "ida", "witnesses": "marta", "importance": 0.8, "key": "slur"}
        self.call("do", actor="kes", task="insult", **slur)
        self.call("tell", npc="marta", to="ida", episode="slur")
        self.expect(
            {
                "did anyone see the fire?": "Ida was there too.$",
                "who knows about the fire?": "Ida was there too. I have told Old Nan.$",
                "when did you last talk to Nan?": "^This morning I spoke with Old Nan.$",
                "did you tell anyone about the insult?": "I have told Ida.$",
                "what did you tell Nan?": "Bors burn a barn",
                "does Nan know about the fire": "^I have told Old Nan.$",
                "does Wren know about the fire": "^I can't speak for Wren.$",
                "what did Nan tell you": "^Old Nan told me that Kes poached",
            }
        )

    def test_a_regular_is_answered_after_the_visits_have_faded(self):
        for day in range(5, 45):
            self.do("p1", "buy", day, 8, objects="pie", target="marta", witnesses="marta")
        self.call("advance", t=70 * DAY)
        self.call("advance", t=95 * DAY)
        self.assertEqual(self.call("recall", npc="marta", about="buy")["episodes"], [])
        self.assertRegex(self.say("did I ever buy a pie from you?"), "you .*pie.* every morning")

    def test_many_victims_are_named_in_part_and_counted(self):
        for number in range(64):
            self.do("ogre", "kill", 4, 12 + number / 10, target=f"n{number}", importance=0.9)
        answer = self.ask("who did you kill?", npc="ogre", listener="ogre")
        self.assertRegex(answer, r"I killed N63\. There were also (N\d+,? ){3}and 60 others\.$")


class People(PlayerTest):
    def test_the_listener_is_i_in_the_question_and_you_in_the_answer(self):
        self.expect(
            {
                "do you remember me?": "^I remember you, Aldric.",
                "what did I sell you?": "you sold flour to me",
                "what did I buy from you?": "I sold bread to you",
                "what do you think of me?": "feelings about you.$",
            }
        )
        self.assertEqual(
            self.say("do you remember me?", listener="p2"), "I don't believe that we have met."
        )

    def test_a_player_cannot_take_a_name_over(self):
        questions = ("what do you think of me?", "what did Wren do", "where is the smith?")
        questions += ("who robbed you?", "did Wren steal the cake?", "what do you think of Wren")
        before = [self.say(question) for question in questions]
        for name in ("Me", "me", "You", "Wren", "Smith", "the smith"):
            self.call("entity", id=name, kind="player")
            self.call("do", actor=name, task="juggle", place="well", witnesses="marta")
        self.assertEqual([self.say(question) for question in questions], before)

    def test_a_name_is_not_taken_for_a_misspelt_word(self):
        for name in ("Wen", "Wat", "Ur"):
            self.call("do", actor=name.lower(), task="juggle", witnesses="marta")
            self.assertIn(f"{name} juggle", self.say(f"tell me about {name}"))

    def test_people_are_found_by_job_relation_and_looks(self):
        self.expect(
            {
                "where can I find the smith?": "^Bors is a blacksmith. He works at the forge.$",
                "who is your brother?": "^Tom was my brother. He is dead.$",
                "who is Tom's wife": "married to Ida",
                "who has red hair": "^Kes has red hair.$",
                "what does the killer look like": "red hair",
                "is Kes a poacher?": "^Yes.",
                "is Kes a miller?": "^Not that I know of. Kes is a poacher.$",
                "who is Tom's sister": "^I am Marta Holm. Tom was my brother",
                "whats your brothers job": "miller",
                "who works at the forge": "^Bors works at the forge.$",
                "is there a smith in town?": "^Bors is a blacksmith.$",
                "who do you hate?": "badly of Kes. .*Wren",
                "why don't you like Wren?": THEFT,
            }
        )

    def test_it_speaks_of_itself(self):
        self.expect(
            {
                "who are you?": "^I am Marta Holm. I am a baker.$",
                "whats ur name": "^I am Marta Holm.$",
                "how old are you": "41",
                "where do you live": "cottage",
                "and you are?": "^I am Marta Holm.",
                "what is your purpose in life": "^I am not sure, but I know this. .*baker",
                "what's your trade?": "^I am a baker.$",
                "are you in love with anyone": "^Nobody in particular.$",
                "hello there!": "^Hello, Aldric.$",
                "hi, who robbed you": THEFT,
            }
        )

    def test_news_is_what_the_listener_does_not_seem_to_know(self):
        self.assertRegex(self.say("any news?"), f"^Last night I saw {MURDER}")
        self.assertNotIn(MURDER, self.say("any news?", listener="kes"))
        fire = {"objects": "barn", "importance": 1, "valence": -1, "key": "fire"}
        self.call("do", actor="bors", task="burn", witnesses=["marta", "p1"], **fire)
        self.call("tell", npc="marta", to="nan", episode="fire")
        self.assertIn("barn", self.say("any news?", listener="ida"))
        for listener in ("p1", "nan"):
            self.assertNotIn("barn", self.say("any news?", listener=listener))

    def test_a_refusal_has_a_line_in_character(self):
        self.call("configure", rules={"phrases": {"words": {"puzzled": "eh"}}})
        for question, code, line in (
            ("asdf qwer", "bad_request", "Eh."),
            ("why didn't you flee?", "bad_request", "Eh."),
            ("who zorbled?", "bad_request", "Eh."),
            ("where is she?", "unknown_npc", "I am not sure whom you mean."),
            ("what did Wern steal?", "unknown_npc", "I am not sure whom you mean."),
        ):
            with self.subTest(question), self.assertRaises(RefusedError) as caught:
                self.say(question)
            error = caught.exception.args[0]
            self.assertEqual((error["code"], error["text"]), (code, line))


class Ignorance(PlayerTest):
    UNSURE = "^I am not sure, but I know this. "

    def test_the_words_are_sought_in_the_whole_mind_before_it_pleads_ignorance(self):
        self.call("entity", id="nan", attrs={"job": "tollkeeper"})
        self.call("observe", npc="marta", subject="nan", sure=True)
        self.do("bors", "repair", 4, 9, target="marta", objects="oven", witnesses="marta")
        self.expect(
            {
                "who'd you obtain your flour from": self.UNSURE + ".*you sold flour",
                "has the smith done any work for you": self.UNSURE + ".*Bors repaired",
                "what went on at the bakrey": THEFT,
                "who is the toll keeper?": "^Old Nan is a tollkeeper",
            }
        )

    def test_what_it_has_understood_and_does_not_know_is_said_plainly(self):
        self.expect(
            {
                "have I ever cheated you?": "^Not that I know of.$",
                "has Ida been arrested?": "^Not that I know of.$",
                "do you own a red cloak?": "^Not that I know of.$",
                "who poisoned the well?": "^I don't know anything about that.$",
                "have I done anything wrong?": "^Not that I know of.$",
            }
        )

    def test_a_charge_is_matched_to_a_job_or_else_refused(self):
        for question in ("who runs the forge?", "who's in charge of weapons", "who forges?"):
            self.assertEqual(self.say(question), "Bors is a blacksmith.")
        for question in ("who's in charge of sanitation", "who polishes the zeppelin?"):
            self.assertRaises(RefusedError, self.say, question)

    def test_what_may_have_been_misread_is_refused(self):
        for question in ("who is the bobby?", "what happened at the shindig", "did Bors mean it"):
            with self.subTest(question):
                self.assertRaises(RefusedError, self.say, question)

    def test_more_ways_of_asking(self):
        self.do("marta", "bake", 4, 6)
        self.call("entity", id="mill", kind="watermill")
        hunt = {"fatal": True, "importance": 1, "valence": 1, "witnesses": "marta"}
        self.do("bors", "slay", 0, 8, target="troll", **hunt)
        self.do("ida", "kick", 1, 9, target="bors", witnesses=["marta", "nan"])
        theft = self.call("recall", npc="marta", about="steal")["episodes"][0]["id"]
        self.call("tell", npc="marta", to="ida", episode=theft)
        self.call(
            "entity", id="ida", attrs={"father": "bors", "mother": "nan", "teaches": "weaving"}
        )
        self.call("observe", npc="marta", subject="ida", sure=True)
        self.expect(
            {
                "got any juicy gossip for me": MURDER,
                "seen anything suspicious lately?": f"^[^.]*{THEFT}.*{MURDER}",
                "I was wondering if you could tell me who the smith is?": "^Bors is",
                "is there anyone you can't stand": "badly of Kes",
                "did you know Tom?": "my brother",
                "were you working yesterday?": "washed the dishes",
                "who are idas parents": "father is Bors.*mother is Old Nan",
                "where's your house?": "^I live at the cottage.$",
                "did Kes hurt anyone besides Tom": MURDER,
                "have you got any family left?": "Tom is my brother|Tom was my brother",
                "has Wren done anything shady": THEFT,
                "has Wren done anything outlandish": THEFT,
                "is Tom married to Ida?": "^Tom was married to Ida.$",
                "That's some bruise. Who did that to you?": THEFT,
                "who don't you like?": "badly of Kes",
                "what kind of work do you do": "^I am a baker.",
                "where were you the day Tom died": "kitchen",
                "do you know a guy called Zeke": "^I don't know any",
                "tell me evrything you know about the smith": "blacksmith",
                "what have you been doing all day?": "^This morning I baked",
                "did Tom die in the cellar?": MURDER,
                "did Kes kill him?": f"^Yes. .*{MURDER}",
                "did somebody get cut down at the mill?": MURDER,
                "any trouble at the bakery lately?": THEFT,
                "did you see Wren rob the poor lady?": f"^On Wednesday.*{THEFT}",
                "who is the widow": "married to Ida",
                "any news from the hold?": MURDER,
                "is Wren all right?": "Wren is alive",
                "who kiled tom": f"^Last night .*{MURDER}",
                "what weapon was used to kill Tom?": "^Last night .* with a knife",
                "what did you and Nan do?": "played cards",
                "where were you on the night of the theft?": "bakery",
                "did anyone steal anything in the evening?": f"^On Wednesday.*{THEFT}",
                "is Wren a woman": "^(Yes|Wren is female)",
                "any news today?": MURDER,
                "is Wren a troublemaker": THEFT,
                "what does Ida teach": "weaving",
                "do you remember me selling flour": "^Yes",
                "did Nan help you with the cards": "^Yes. .*played cards",
                "who marrried Bors": "^On Monday",
                "have we done business before?": "^Yes. .*sold",
                "is there anybody here I should watch out for?": "badly of Kes",
                "does Nan know who kicked the smith?": "^Old Nan was there",
                "did you tell Ida about the theft?": "^I have told Ida",
                "where do you work?": "^I am a baker. By day I am mostly in the kitchen.$",
                "what have I done since I got here?": "you sold flour",
                "has there been any stabbing in camp?": f"^Yes. .*{MURDER}",
                "Greetings, sister.": "^Hello",
                "who works as a poacher": "^Kes is a poacher",
                "so I hear somebody got stabbed, you know anything about that?": MURDER,
                "what happened at the watermill?": f"^Last night .*{MURDER}",
                "did you witness the murder?": f"^Last night I saw {MURDER}(?!.*troll)",
                "what happened to Tom at the mill": MURDER,
                "was there a theft here?": f"^Yes. .*{THEFT}",
                "have you seen my friend kes": "Kes",
                "who has wronged you": THEFT,
                "is Wren a girl": "^(Yes|Wren is female)",
                "who is Ida's husband": "^Tom was married to Ida",
                "who am I talking to?": "^I am Marta Holm",
            }
        )
        self.talk(
            ("what happened to Tom?", MURDER),
            ("where did it happen", "^At the mill.$"),
            ("did anyone help", "^I don't remember anybody else"),
            ("how did he die", MURDER),
            npc="marta",
        )

    def test_a_reason_that_is_another_deed_is_no_aim(self):
        self.do("marta", "scold", 4, 9, target="wren", why="stealing a cake")
        self.assertIn("scolded Wren for stealing a cake", self.say("why did you scold Wren?"))

    def test_a_reason_may_be_a_clause(self):
        self.do("marta", "scold", 4, 9, target="wren", why="she broke a jug")
        self.assertIn("Wren because she broke a jug", self.say("why did you scold Wren?"))

    def test_a_value_is_not_taken_for_somebody_whose_id_it_spells(self):
        for npc in ("41", "red", "poacher"):
            self.call("entity", id=npc, name="Zed")
        self.assertEqual(self.say("how old are you?"), "I am 41 years old.")
        self.assertRegex(self.say("what does Kes look like?"), "poacher.* red hair")

    def test_what_was_said_is_quoted_but_no_note_or_secret(self):
        self.call("say", npc="p1", to="marta", text="My sister Ingrid sailed north.")
        self.call("say", npc="marta", to="p1", text="Fair winds to her.")
        self.call("say", npc="nan", to="marta", text="The well is dry.")
        self.call("say", npc="nan", to="marta", text="Osric has the gold.", secret=True)
        self.call("say", npc="marta", text="Gudrun owes me rent.")
        self.expect(
            {
                "what did I say to you?": '^You told me .*: "My sister Ingrid sailed north."$',
                "what did you say to me?": '^I told you .*: "Fair winds to her."$',
                "what did Old Nan tell you?": '^Old Nan told me .*: "The well is dry."$',
                "who is Ingrid?": "Ingrid sailed north",
                "who is Osric?": "^I don't know",
                "who is Gudrun?": "^I don't know",
            }
        )

    def test_what_was_rented_is_not_the_landlady(self):
        self.do("p1", "rent", 4, 9, target="marta", objects="room", witnesses="marta")
        self.assertIn("you rented a room from me", self.say("what did I rent?"))

    def test_a_stranger_is_told_who_did_it_instead(self):
        self.assertRegex(self.say("did I stab Tom?", listener="p9"), f"^No. .*{MURDER}")
        self.assertRegex(self.say("what did I buy?", listener="p9"), "that we have met.$")

    def test_it_tells_which_deed_came_first(self):
        self.expect(
            {
                "did Wren steal the cake before or after the murder?": f"^Before. .*{THEFT}",
                "did Kes stab Tom before or after the theft?": f"^After. .*{MURDER}",
            }
        )


class Threads(PlayerTest):
    def test_a_period_can_be_counted_from_the_last_one(self):
        self.talk(
            ("what did you do yesterday?", "prayed"),
            ("and the day before?", "played cards"),
            ("the day before that?", "bread"),
            npc="marta",
        )

    def test_the_next_answer_follows_every_change_and_listener(self):
        self.do("marta", "poison", 4, 11, target="ida", secret=True, **{"with": ["p1"]})
        self.assertIn("poisoned Ida", self.say("who poisoned Ida?"))
        self.assertNotIn("poisoned", self.say("who poisoned Ida?", listener="bors"))
        self.assertIn("this morning", self.say("when did you poison Ida?").lower())
        self.call("advance", t=4 * DAY + 22 * HOUR)
        self.assertRegex(self.say("what did you do in the past hour?"), "^I don't remember")
        self.call("entity", id="ida", name="Ivy")
        self.assertIn("poisoned Ivy", self.say("who did you poison?"))
        self.call("advance", t=5 * DAY + 11 * HOUR)
        self.assertIn("yesterday", self.say("when did you poison Ivy?").lower())
        self.call("erase", id="ida")
        self.assertNotIn("Ivy", self.say("who did you poison?"))

    def test_follow_ups_keep_to_the_last_answer_and_change_nothing(self):
        digest = self.call("digest")
        self.talk(
            ("who did you play cards with?", "Old Nan"),
            ("was anyone with you?", "^[^.]*Old Nan[^.]*.$"),
            ("why?", "out of boredom"),
            ("who did she marry?", "Bors"),
            ("where was that?", "^At the chapel.$"),
            ("what is his job?", "blacksmith"),
            ("what about Kes?", "poacher"),
            ("who is Tom married to?", "Ida"),
            ("what is her name?", "Ida"),
            ("where did you go yesterday?", "kitchen"),
            ("what about Tuesday?", "river"),
            ("when did you wash the dishes", "yesterday morning|Yesterday morning"),
            ("what did you do next?", "^(?!.*dishes).*prayed"),
            ("any news?", MURDER),
            ("were you there?", "^Yes."),
            ("tell me more", "very badly of Kes"),
            ("any news?", MURDER),
            ("anything else?", f"^(?!.*{MURDER}).*marry"),
            npc="marta",
            listener="p1",
        )
        self.assertEqual(self.call("digest"), digest)

    def test_the_designer_can_follow_up_too(self):
        self.talk(
            ("what did Marta do yesterday?", "sweep"),
            ("and on Wednesday?", "play cards"),
            ("what does she think of Wren?", "Marta Holm thinks"),
        )

    def test_a_thread_from_a_franker_talk_gives_nothing_away(self):
        confession = self.call("ask", question="who did you stab?", npc="kes", listener="kes")
        self.assertIn("Tom", confession["text"])
        for question in ("where?", "why?", "tell me more", "who told you?", "is he dead?"):
            try:
                answer = self.say(question, npc="kes", thread=confession["thread"])
            except RefusedError:
                continue
            self.assertNotRegex(answer, "stab|mill|is dead")

    def test_a_damaged_thread_is_refused(self):
        thread = self.call("ask", question="who robbed you?", npc="marta")["thread"]
        for damaged in (thread[:-1], thread + "x", "99" + thread, "why"):
            with self.assertRaises(RefusedError) as caught:
                self.say("why?", thread=damaged)
            self.assertEqual(caught.exception.args[0]["field"], "thread")
