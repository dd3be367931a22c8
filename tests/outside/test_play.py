"""Plays `hearsay play` from a pipe and on a terminal, and checks it against the daemon's minds."""

import json
import os
import re
import subprocess
import urllib.request

from daemon import BIN, ROOT, DaemonTest
from terminal import Terminal

SEED = ["--seed", "1"]
ON_A_TERMINAL = {"PATH": os.environ["PATH"], "TERM": "xterm", "NO_COLOR": "1"}


class Table:
    """A game on a pipe, one command at a time."""

    def __init__(self, test, side):
        self.world = side
        command = test.command("--json", "--world", side, "play", "--as", side, *SEED)
        self.process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        )
        test.addCleanup(self.process.communicate)
        test.addCleanup(self.process.kill)
        self.opening = self.do("look")
        self.name = re.search(r"You are (\w+ \w+)", self.opening)[1]

    def do(self, line):
        """Gives all that is shown up to the answer to this line."""
        self.process.stdin.write(line + "\n")
        self.process.stdin.flush()
        shown = ""
        while True:
            step = json.loads(self.process.stdout.readline())
            shown += step["text"]
            if step.get("command") == line:
                return shown


class PlayTest(DaemonTest):
    def run_script(self, lines, *options):
        script = b"".join(
            (each if isinstance(each, bytes) else each.encode()) + b"\n" for each in lines
        )
        command = self.command("--json", "play", *options)
        return subprocess.run(
            command, input=script, capture_output=True, check=False, cwd=self.folder
        )

    def play(self, lines, *options):
        done = self.run_script(lines, *options)
        self.assertEqual((done.returncode, done.stderr), (0, b""))
        *steps, result = map(json.loads, done.stdout.splitlines())
        return steps, result

    def names(self, world):
        listed = self.call("npcs", world=world, limit=1000)["npcs"]
        return {each["name"]: each["id"] for each in listed if each["kind"] == "person"}


class WholeGames(PlayTest):
    flags = ("--http", "127.0.0.1:0")

    def test_the_computer_plays_by_commands_that_a_person_could_type(self):
        steps, result = self.play([], "--as", "nobody", *SEED)
        world = result["world"]
        self.assertEqual(result["winner"] == "family", result["accused"] == result["lover"])
        verbs = {(step["side"], step["command"].split()[0]) for step in steps if "command" in step}
        self.assertLessEqual(
            {("family", verb) for verb in ("go", "ask", "send", "look", "accuse")}
            | {("lover", verb) for verb in ("go", "ask", "change", "frame", "tell")},
            verbs,
        )
        typed, again = self.play(
            [step["command"] for step in steps if "command" in step], "--as", "both", *SEED
        )
        self.assertEqual(typed[:-1], steps[:-1])
        self.assertEqual(
            self.call("digest", world=world), self.call("digest", world=again["world"])
        )

        ending, names = steps[-1]["text"], {id: name for name, id in self.names(world).items()}
        for witness in result["witnesses"]:
            seen = self.call(
                "recall", world=world, npc=witness, actor="figure", via="saw", truth=True
            )
            self.assertEqual(seen["episodes"][0]["true_actor"], result["lover"])
            self.assertRegex(ending, f"{names[witness]} .*{seen['episodes'][0]['task'][0]}")
        rumour = result["rumour"]
        truth = self.call("describe", world=world, id="figure")["attrs"][rumour["attr"]]
        self.assertFalse(rumour["is_true"])
        self.assertNotIn(rumour["value"], truth)
        self.assertEqual(rumour["path"][-1], result["heir"])
        for teller, hearer in zip(rumour["path"], rumour["path"][1:], strict=False):
            self.assertRegex(
                ending, f"{names[teller]} .*told {names[hearer]}|{names[hearer]} overheard"
            )
        address = self.call("status")["http"]
        link = f"http://{address}/#rumours?world={world}&subject=figure&attr={rumour['attr']}"
        self.assertTrue(result["link"].startswith(link))
        self.assertIn(result["link"], ending)

        report = json.loads(self.hearsay("--json", "sim", "play", "--games", "1", *SEED))
        self.assertEqual(report["matches"][0]["family_wins"], result["winner"] == "family")
        self.assertFalse([name for name in self.call("worlds")["worlds"] if "." in name])

    def test_the_family_wins_only_by_naming_the_lover_at_the_theatre(self):
        _, idle = self.play([], *SEED)
        self.assertEqual((idle["winner"], idle["accused"]), ("lover", None))
        lover = self.call("describe", world=idle["world"], id=idle["lover"])["name"]
        steps, result = self.play([f"accuse {lover}", "wait all week", f"accuse {lover}"], *SEED)
        self.assertIn("only do that at the theatre", steps[1]["text"])
        self.assertEqual(result["winner"], "family")

    def test_a_saved_game_goes_on_as_if_it_had_not_stopped(self):
        first = ["go to tavern", "ask around", "any news?", "notebook", "next", "send to diner"]
        second = ["next", "ask around", "notebook", "suspects", "save end.json"]
        whole, _ = self.play(first + second, *SEED)
        _, left = self.play([*first, "save my game.json"], *SEED)
        self.assertEqual(left, {"winner": None, "saved": "my game.json"})
        resumed, _ = self.play(second, "--resume", "my game.json")
        self.assertEqual(resumed[1:], whole[-len(resumed) + 1 :])

        path = self.folder / "my game.json"
        saved = json.loads(path.read_text())
        for change, words in (
            ({"seed": 2}, b"would not be the same"),
            ({"lines": 3}, b"not a sav"),
        ):
            path.write_text(json.dumps(saved | change))
            done = self.run_script([], "--resume", path)
            self.assertEqual((done.returncode, done.stdout), (1, b""))
            self.assertIn(words, done.stderr)
        before = path.read_text()
        done = self.run_script(["save my game.json", "save end.json"], *SEED)
        self.assertIn(b"something else has that name", done.stderr)
        self.assertEqual(path.read_text(), before)

    def test_bad_options_are_named(self):
        for options, words in (
            (["--as", "butler"], b'not "butler"'),
            (["--seed", "x"], b"--seed takes"),
            (["--resume", "a", *SEED], b"--resume alone"),
        ):
            done = self.run_script([], *options)
            self.assertEqual(done.returncode, 2)
            self.assertIn(words, done.stderr)


class Turns(PlayTest):
    def test_what_cannot_be_done_gets_a_gentle_answer_and_costs_nothing(self):
        table = Table(self, "lover")
        before = self.call("digest", world="lover")
        for line, words in {
            "xyzzy": "Try `ask",
            "notbook": "Did you mean `notebook`?",
            "go to the tavren": "Did you mean Tavern?",
            "go": "Where to?",
            f"ask {table.name}": "That is you.",
            "ask Jonas": "Which: Jonas Marsh or Jonas Meyer?",
            "ask Amos Boyle flurble the wurble?": "That cost you nothing.",
            "tell Amos Boyle": "You have no story yet.",
            "tell Amos Boyle purple hair": "The words for hair are: black,",
            "change to a hooked nose": "Nobody can do anything about your nose.",
            "wear wire glasses": "For your glasses, go to",
            "accuse Amos Boyle": "Only the family can do that.",
            "\x1b[2J%s%n": "Try `ask",
            "ask " + "x" * 396: "Ask whom?",
        }.items():
            self.assertIn(words, table.do(line), line)
        self.assertEqual(self.call("digest", world="lover"), before)
        table.do("look at Arthur")
        table.do("dye my hair grey and cut it long")
        table.do("tell Amos Boyle that the lover’s eyes are green, with a big hooked nose")
        self.assertIn("no time", table.do("go home"))
        people = self.names("lover")
        own = self.call("describe", world="lover", id=people[table.name])["attrs"]
        self.assertEqual((own["hair_colour"], own["hair_length"]), ("grey", "long"))
        told = self.call("believes", world="lover", npc=people["Amos Boyle"], subject="figure")
        self.assertLessEqual(
            {("eye_colour", "green"), ("nose_size", "large"), ("nose_shape", "hooked")},
            {(facet["attr"], facet["value"]) for facet in told["facets"]},
        )

    def test_lines_that_are_not_text_are_turned_away(self):
        steps, _ = self.play([b"ask \xff", "x" * 5000, "save s"], *SEED)
        self.assertIn("not UTF-8", steps[1]["text"])
        self.assertIn("too long", steps[2]["text"])

    def test_a_witness_catches_a_lie_about_what_they_saw(self):
        table = Table(self, "lover")
        people = self.names("lover")
        witness = self.call("describe", world="lover", id="figure")["attrs"]["seen_by"][0]
        name = self.call("describe", world="lover", id=witness)["name"]
        facets = self.call("believes", world="lover", npc=witness, subject="figure")["facets"]
        seen = {facet["attr"]: facet["value"] for facet in facets}
        self.assertEqual(seen["chin_shape"], "pointed")
        table.do(f"go to {name}")
        table.do(f"go to {name}")
        answer = table.do(f"tell {name} a cleft chin")
        self.assertIn("I was there, and I saw", answer)
        held = self.call("opinion", world="lover", npc=witness, of=people[table.name])
        self.assertIn(held["reasons"][0]["episode"]["task"], (["lie"], ["mislead"]))


class NothingLeaks(PlayTest):
    """Before the ending, a screen holds only what is in the character's mind or in sight."""

    def beliefs(self, table, subject):
        npc = self.people[table.name]
        return self.call("believes", world=table.world, npc=npc, subject=subject)["facets"]

    def place_of(self, table, name):
        """Where their own mind has them."""
        deeds = self.call(
            "recall", world=table.world, npc=self.people[name], via="self", latest_first=True
        )
        return next(deed["place"] for deed in deeds["episodes"] if deed["end"] is None)

    def check_scene(self, table, scene):
        """Only the players and those sent by them are anywhere but where their routine has them."""
        place = re.match(r"You are at (.+), with", scene)
        for name in set(self.people) - self.players if place else ():
            if name in scene and place[1] != "home":
                there = self.call("describe", world=table.world, id=self.place_of(table, name))
                self.assertEqual(there["name"], place[1], name)
                self.sights += 1

    def check_notebook(self, table, notebook):
        facets = self.beliefs(table, "figure")
        accounts = [(f["attr"], held) for f in facets for held in [f, *f["candidates"]]]
        for line in notebook.split("\nSaid to")[0].split("\nCaught")[0].splitlines():
            claim = re.match(r" +(?:or )?(.+?)(?: \(.*\))?: (?:first hand|gossip) from (.*)", line)
            if not claim or claim[1] in self.people:
                continue
            words = claim[1].replace("average", "medium").replace("no ", "none ")
            sources = {
                piece.get("source")
                for attr, held in accounts
                if held["value"] in words and attr.split("_")[0] in words
                for piece in held["evidence"]
            }
            named = {id for name, id in self.people.items() if name in claim[2]}
            self.assertTrue(named and named <= sources, line)
            self.claims += 1

    def views(self, table):
        lines = ["look", "notebook", "suspects all", *(f"about {name}" for name in self.players)]
        return [table.do(line) for line in lines if line != f"about {table.name}"]

    def spoil_other_minds(self, table):
        """Changes the figure's true face, and every other mind's idea of it."""
        fakes = {"chin_shape": "cleft", "ear_angle": "flat", "seen_by": [self.people[table.name]]}
        self.call("entity", world=table.world, id="figure", attrs=fakes)
        for name, npc in self.people.items():
            if name != table.name:
                self.notify("forget", world=table.world, npc=npc, subject="figure")
                self.notify("implant", world=table.world, npc=npc, subject="figure", attrs=fakes)
        self.call("sync")

    def empty_own_mind(self, table):
        npc = self.people[table.name]
        for subject in {*self.people.values(), "figure"} - {npc}:
            self.notify("forget", world=table.world, npc=npc, subject=subject)
        for deed in self.call("recall", world=table.world, npc=npc, limit=10000)["episodes"]:
            self.notify("forget", world=table.world, npc=npc, episode=deed["id"])
        self.call("sync")

    def test_on_either_side(self):
        tables = [Table(self, side) for side in ("family", "lover")]
        self.people = self.names("family")
        self.players = {table.name for table in tables}
        self.sights = self.claims = 0
        for table, other in (tables, reversed(tables)):
            self.assertNotIn(other.name, table.opening.split("\n== Tuesday")[0])
            for place in ("tavern", "diner", "bakery", "hotel", "clinic", "tavern"):
                table.do(f"go to {place}")
                self.check_scene(table, table.do("look"))
                table.do("ask around")
                table.do("send to the theatre" if table.world == "family" else "ask around")
                self.check_notebook(table, table.do("notebook"))
                table.do("next")
            table.do("look")
            before = self.views(table)
            self.assertIn("The lover is said to have", before[1])
            self.spoil_other_minds(table)
            self.assertEqual(self.views(table), before)

            self.empty_own_mind(table)
            scene, notebook, suspects, about = self.views(table)
            self.assertNotRegex(scene, "fits|witness|pointed|caught|looks")
            self.assertEqual(notebook, "You have heard nothing of the lover's looks.\n")
            rows = [row for row in suspects.splitlines()[2:] if "  you" not in row]
            self.assertEqual({tuple(row.split()[2:5]) for row in rows}, {("-", "-", "0")})
            self.assertEqual(about, f"{other.name}.\n  You cannot picture the face.\n")
        self.assertGreater(min(self.sights, self.claims), 20)


class OnATerminal(PlayTest):
    def open(self, *command):
        terminal = Terminal(["env", "-C", self.folder, *command], ON_A_TERMINAL)
        self.addCleanup(terminal.close)
        return terminal

    def test_two_people_are_not_shown_each_others_turns(self):
        terminal = self.open(*self.command("play", "--as", "both", *SEED))
        self.assertNotIn("You are", terminal.wait_for("Press Enter> "))
        lover = re.search(r"You are (\w+ \w+)", terminal.enter(""))[1]
        self.assertIn("Quarry, with", terminal.enter("go to qua\t"))
        self.assertIn("\x1b[2J\x1b[3J", terminal.enter("next"))
        shown = terminal.enter("")
        self.assertIn("an heir", shown)
        self.assertNotIn(lover, shown)
        self.assertNotIn("Quarry", terminal.type("\x1b[A\x1b[A\x1b[A\x03", "> "))
        terminal.type("\x04", "--resume town-1.json")
        self.assertEqual(terminal.process.wait(60), 0)
        saved = json.loads((self.folder / "town-1.json").read_text())
        self.assertEqual(saved["lines"], ["go to Quarry", "next"])

    def test_a_game_is_saved_when_its_daemon_dies(self):
        terminal = self.open(*self.command("play", *SEED))
        terminal.wait_for("left> ")
        terminal.enter("go to the tavern")
        self.crash()
        terminal.type("look\r", "`--resume town-1.json` goes on")
        self.assertEqual(terminal.process.wait(60), 1)
        steps, _ = self.play(["save"], "--resume", "town-1.json")
        self.assertRegex(steps[0]["text"], "You are at .* Tavern")

    def test_the_scratch_daemon_outlasts_the_ending_for_its_link(self):
        terminal = self.open(ROOT / "client" / "play" / "play.sh", BIN, "--as", "nobody", *SEED)
        address = re.search(r"http://\S+", terminal.wait_for("press Enter"))[0]
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(address) as page:
            self.assertIn(b"<title>Hearsay</title>", page.read())
        os.write(terminal.screen, b"\n")
        self.assertEqual(terminal.process.wait(60), 0)
