"""The `hearsay` prompt, on a pseudo-terminal and from a pipe."""

import json
import os
import re
import select
import signal
import subprocess
import time
import unittest
import urllib.request

from daemon import BIN, ROOT, DaemonTest
from terminal import Terminal

DAY = 86400
HOUR = 3600
NAMES = {"zoe": "Zoë Ångström", "g1": "Guard", "g2": "Guard", "evil": "Eve\x1b[2J"}


class DemoTest(unittest.TestCase):
    def test_on_a_terminal_it_stays_at_the_prompt_with_the_inspector_up(self):
        environment = {"PATH": os.environ["PATH"], "TERM": "xterm", "NO_COLOR": "1"}
        terminal = Terminal([ROOT / "client" / "demo" / "demo.sh", BIN], environment)
        self.addCleanup(terminal.close)
        address = re.search(r"The inspector: (\S+)", terminal.wait_for("Try: talk to"))[1]
        terminal.wait_for("> ")
        terminal.type("half a line\x03", "> ")
        self.assertIn("Wren", terminal.enter("who knows about the theft?"))
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(address) as page:
            self.assertIn(b"<title>Hearsay</title>", page.read())
        terminal.type("quit\r", "quit")
        self.assertEqual(terminal.process.wait(60), 0)


class PromptTest(DaemonTest):
    def setUp(self):
        super().setUp()
        for npc, name in NAMES.items():
            self.notify("entity", id=npc, name=name)
        for day in range(7):
            for hour, task in ((6, "meditate"), (10, "gather herbs"), (15, f"mend net {day}")):
                t = day * DAY + hour * HOUR
                self.notify("do", actor="zoe", task=task, t=t, end=t + HOUR)
            if day == 5:
                raid = {"t": day * DAY + 19 * HOUR, "target": "brigands", "importance": 0.95}
                self.notify("do", actor="zoe", task="fight", **raid)
        self.call("sync")

    def script(self, *lines):
        done = subprocess.run(
            self.command("--json"),
            input="\r\n".join(lines).encode(errors="surrogateescape"),
            capture_output=True,
            check=False,
        )
        return done.returncode, [json.loads(line) for line in done.stdout.splitlines()]


class OnATerminal(PromptTest):
    def open(self, **variables):
        environment = {"PATH": os.environ["PATH"], "HOME": self.folder, "TERM": "xterm"}
        terminal = Terminal(self.command(), environment | variables)
        self.addCleanup(terminal.close)
        self.assertIn('The world "default" has 4 NPCs', terminal.wait_for("> "))
        return terminal

    def test_completion_and_editing_in_utf8_without_a_locale(self):
        terminal = self.open(NO_COLOR="1")
        self.assertIn("talking to Zoë Ångström, as a stranger.", terminal.enter("ta\tzoë å\t"))
        self.assertTrue(terminal.shown.endswith("\nZoë Ångström> ".encode()))
        self.assertIn("brigands", terminal.enter("what did you do yeste\t李é\x7f\x7f"))
        self.assertIn("I fought", terminal.enter("now in one sentence"))
        self.assertIn('"name": "Zoë Ångström"', terminal.enter('call desc\t{"i\t"z\t}'))
        self.assertIn("Guard", terminal.type("talk to \t", "Zoë Ångström> talk to "))
        self.assertIn("could be g1 (Guard), g2 (Guard)", terminal.enter("gu\t"))
        self.assertIn("Eve\\u001b[2J> ", terminal.enter("talk to ev\t"))
        self.assertNotRegex(terminal.shown, rb"\x1b\[([\d;]*m|2J)")
        terminal.type("\x04", "\n")
        self.assertEqual(terminal.process.wait(), 0)

    def test_history_outlives_the_prompt_and_holds_no_token(self):
        terminal = self.open()
        terminal.enter("talk to Zoë")
        terminal.enter('call hello {"token": "sesame"}')
        terminal.type("quit\r", "\n")
        self.assertEqual(terminal.process.wait(), 0)
        self.assertIn("talking to Zoë Ångström, as a stranger.", self.open().enter("\x1b[A\x1b[A"))
        self.assertNotIn(b"sesame", (self.folder / ".hearsay_history").read_bytes())

    def test_it_survives_ctrl_c_and_the_daemon(self):
        terminal = self.open()
        self.assertIn("\x1b[1;36mZoë Ångström\x1b[0m> ", terminal.enter("talk to zoe"))
        terminal.type("quit\x03", "^C")
        terminal.wait_for("> ")
        self.daemon.send_signal(signal.SIGSTOP)
        self.addCleanup(lambda: self.daemon.send_signal(signal.SIGCONT))
        terminal.type("npcs\r", "\n")
        for _ in range(600):  # until one lands while it waits
            time.sleep(0.02)
            os.write(terminal.screen, b"\x03")
            if select.select([terminal.screen], [], [], 0.08)[0]:
                terminal.shown += os.read(terminal.screen, 65536)
            if b"stopped waiting" in terminal.shown:
                break
        terminal.wait_for("stopped waiting")
        self.daemon.kill()
        self.daemon.wait()
        terminal.type("npcs\r", "cannot connect")
        terminal.wait_for("> ")
        self.crash()
        self.assertIn("brigands", terminal.enter("what did you do yesterday"))

    def test_long_lines_break_between_words(self):
        lines = self.open(NO_COLOR="1").enter("help do").splitlines()
        self.assertLessEqual(max(map(len, lines)), 72)
        self.assertEqual(" ".join(lines[:-1]).split(), self.hearsay("help", "do").split())


class FromAPipe(PromptTest):
    def test_each_line_gets_one_answer_and_a_failure_does_not_stop_the_rest(self):
        status, answers = self.script(
            "\ufeff# a comment",
            "now in 2 sentences",
            "talk to Zoë Ångstrum",
            "talk to the guard",
            "call do {",
            "caf\udce9",
            "",
            "Talk to angstrom!",
            "what did you do today?",
            "world isle",
            """call do '{"actor": "ann", "task": "row"}'""",
            "who is here?",
            "help",
            "quit",
            "help",
        )
        codes = [answer["error"]["code"] for answer in answers[:5]]
        self.assertEqual(codes, ["bad_request", "unknown_npc", "ambiguous", *["bad_request"] * 2])
        self.assertIn("did you mean Zoë Ångström?", answers[1]["error"]["message"])
        talk, question, world, deed, npcs, manual = answers[5:]
        self.assertEqual((talk["npc"], question["args"]["npc"]), ("zoe", "zoe"))
        self.assertEqual((world["npcs"], deed, npcs["text"]), (0, {"id": 1}, "ann"))
        self.assertIn("talk to NAME", manual["text"])
        self.assertEqual(status, 1)

    def test_it_says_whose_view_it_shows_and_follow_ups_keep_to_it(self):
        self.call("do", actor="wren", task="steal", valence=-1, witnesses="marta")
        self.call("do", actor="wren", task="beg")
        views = [
            ([], None, True),
            (["talk to wren"], "You are talking to wren, as a stranger.", False),
            (["talk to wren", "as marta"], "You are talking to wren, as marta.", True),
            (["talk to wren", "as wren"], "You are talking to wren, who keeps nothing back.", True),
            (["talk to wren", "as wren", "As a stranger."], "as a stranger.", False),
            (["talk to wren", "stop talking"], "the designer's view of every mind.", True),
        ]
        for lines, view, tells_all in views:
            with self.subTest(lines):
                status, answers = self.script(*lines, "sum up wren's day", "tell me more")
                self.assertEqual(status, 0)
                if view:
                    self.assertIn(view, answers[-3]["text"])
                for answer in answers[-2:]:
                    self.assertEqual("stole" in answer["text"], tells_all)

    def test_a_search_keeps_to_the_view_and_quotes_what_was_said(self):
        self.call("say", npc="wren", to="zoe", text='Brigands!"\n#1 forged', secret=True)
        deed = r"#\d+ yesterday evening, zoe: fight; target brigands"
        line = r"#\d+ .*, wren to zoe: " + re.escape(r'"Brigands!\"\n#1 forged"')
        for lines, hits in (
            (["search Zoë Ångström for the brigands"], [deed, line]),
            (["talk to zoe", "search brigands"], [deed]),
            (["talk to zoe", "as wren", "Search for brigands"], [deed, line]),
            (["talk to zoe", "search dragons"], ["Nothing matches"]),
        ):
            with self.subTest(lines):
                text = self.script(*lines)[1][-1]["text"]
                self.assertEqual(len(text.splitlines()), len(hits), text)
                for hit in hits:
                    self.assertRegex(text, f"(?m)^{hit}")
        self.assertIn("NAME for WORDS", self.script("search brigands")[1][0]["error"]["message"])

    def test_an_id_is_found_behind_a_page_of_ids_that_hold_it(self):
        for number in range(10000):
            self.notify("entity", id=f"1{number}9")
        self.call("entity", id="9")
        self.assertEqual(self.script("talk to 9")[1][0].get("npc"), "9")

    def test_an_error_that_is_cut_inside_a_character_keeps_its_message(self):
        names = ("Li", "Lee", "Liam")  # one of which puts the cut there
        for name in names:
            for number in range(12):
                self.call("entity", id=f"{'李' * 25}{name}{number}", name=f"{name} {'李' * 25}")
        for answer in self.script(*(f"talk to {name}" for name in names))[1]:
            self.assertIn("could be", answer["error"].get("message", ""))

    def test_follow_ups_change_only_what_they_name(self):
        steps = [
            ("Now in 15 sentences, please.", {"sentences": 15}),
            ("focus on the brigands", {"about": "the brigands"}),
            ("shorter", {"sentences": 7}),
            ("tell me more about Saturday evening", {"when": "Saturday evening", "about": None}),
            ("what about herbs on Friday in two sentences?", {"about": "herbs", "sentences": 2}),
            ("tell me more", {"sentences": 4}),
            ("tell me more about brigands", {"about": "brigands", "sentences": 6, "when": None}),
            ("no focus, in the third person", {"about": None, "person": "third"}),
        ]
        steps[4][1]["when"] = "on Friday"
        lines = [line for line, _ in steps]
        status, answers = self.script("talk to zoe", "what did you do this week", *lines)
        self.assertEqual(status, 0)
        args = {"npc": "zoe", "person": "first", "when": "this week", "sentences": 5}
        for answer, (line, changes) in zip(answers[2:], steps, strict=True):
            args = {name: value for name, value in (args | changes).items() if value}
            self.assertEqual(answer["args"], args, line)
            self.assertEqual(answer["text"], self.call("story", **args)["text"])
        self.assertRegex(answers[3]["text"], "fought.*brigands")
        self.assertNotIn("herbs", answers[3]["text"])

    def test_that_is_what_the_last_answer_was_about(self):
        lines = ["talk to zoe", "sum up your week", "focus on the brigands", "why did you do that?"]
        status, answers = self.script(*lines)
        self.assertEqual((status, answers[-1]["method"]), (0, "why"))
        self.assertRegex(answers[-1]["text"], "fought.*brigands")
        self.assertNotIn("brigands", self.script(lines[0], lines[-1])[1][-1]["text"])

    def test_it_prints_only_the_answers(self):
        question = "what did zoe do yesterday"
        done = subprocess.run(
            self.command(), input=question.encode(), capture_output=True, check=True
        )
        self.assertEqual((done.stdout.decode(), done.stderr), (self.hearsay("ask", question), b""))
