"""--rules, SIGHUP and --check."""

import json
import re
import signal
import subprocess
import time

from daemon import BIN, ROOT, DaemonTest

DEFAULTS = ROOT / "docs" / "rules.yaml"
WORLDS = ("default", "new")


def leaves(rules, prefix=""):
    for name, value in rules.items():
        if isinstance(value, dict) and value:
            yield from leaves(value, f"{prefix}{name}.")
        else:
            yield prefix + name, value


class RulesFileTest(DaemonTest):
    with_file = True

    def start(self):
        self.path = self.folder / "rules.yaml"
        if not self.path.exists():
            self.path.write_text("forgetting:\n  threshold: 0.2\ncalendar.day_length: 24000\n")
        self.flags = ("--rules", self.path) if self.with_file else ()
        super().start()

    def rules(self, **args):
        return dict(leaves(self.call("configure", **args)["rules"]))

    def reload(self, text):
        """Gives what the daemon logs about it."""
        log = self.folder / "log"
        before = len(log.read_text())
        self.path.write_text(text)
        self.daemon.send_signal(signal.SIGHUP)
        deadline = time.monotonic() + 60
        while not re.search("reloaded|old rules stay", log.read_text()[before:]):
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.005)
        return log.read_text()[before:]

    def check(self, content, name="check.yaml"):
        (self.folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
        done = subprocess.run(
            [BIN / "hearsayd", "--check", name],
            cwd=self.folder,
            capture_output=True,
            text=True,
            check=False,
        )
        return done.returncode, done.stderr

    def test_overrides_lie_over_the_file_and_the_file_over_the_defaults(self):
        self.assertEqual(self.rules(world="unborn")["forgetting.threshold"], 0.2)
        self.call("configure", rules={"forgetting.threshold": 0.5, "attributes.hair.salience": 3})
        self.reload(
            "forgetting: {threshold: 0.3, landmark: 0.7}\nattributes: {hair: {visible: false}}"
        )
        rules = self.rules()
        self.assertEqual((rules["forgetting.threshold"], rules["forgetting.landmark"]), (0.5, 0.7))
        self.assertEqual(
            (rules["attributes.hair.salience"], rules["attributes.hair.visible"]), (3, False)
        )
        self.assertEqual(self.rules(rules={"forgetting": None})["forgetting.threshold"], 0.3)

    def test_a_reload_is_journalled_and_a_begun_world_keeps_its_calendar(self):
        self.call("do", actor="ann", task="bake", t=100, importance=0.1)
        log = self.reload("forgetting.threshold: 0\ncalendar.day_length: 1000\n")
        self.assertIn(
            '"default" takes only part of the rules file: it keeps the `calendar.day_length`', log
        )
        self.assertEqual(self.rules(world="new")["calendar.day_length"], 1000)
        self.call("advance", t=10 * 24000)
        self.reload("forgetting.threshold: 0.9\n")
        digest = self.call("digest")
        self.call("sync")
        self.crash()
        self.assertEqual(self.call("digest"), digest)
        self.assertEqual(self.call("recall", npc="ann")["episodes"][0]["when"]["days_ago"], 10)

    def test_after_a_bad_reload_the_old_rules_stay(self):
        log = self.reload("forgetting:\n  landmark: 0.5\n  treshold: 1\n")
        self.assertRegex(log, r"stay: .*rules.yaml:3: .*did you mean `forgetting.threshold`\?\n")
        self.assertEqual(self.rules()["forgetting.threshold"], 0.2)

    def test_a_start_without_the_file_keeps_its_layer_and_braces_clear_it(self):
        self.call("do", actor="ann", task="bake", t=100, importance=0.1)
        self.call("save", name="early")
        self.reload("forgetting.threshold: 0\ncalendar.day_length: 24000\n")
        self.call("sync")
        self.with_file = False
        self.crash()
        self.assertIn("the rules of the last file are kept", (self.folder / "log").read_text())
        self.call("advance", t=50 * 24000)
        self.assertEqual(len(self.call("recall", npc="ann")["episodes"]), 1)
        self.call("load", name="early")
        self.call("advance", world="new", t=1)
        self.assertEqual([self.rules(world=w)["forgetting.threshold"] for w in WORLDS], [0, 0])

        self.call("sync")
        self.path.write_text("{}")
        for self.with_file in (True, False):
            self.crash()
            self.assertEqual(
                [self.rules(world=w)["forgetting.threshold"] for w in WORLDS], [0.08, 0.08]
            )
            self.call("checkpoint")

    def test_a_stop_straight_after_a_reload_leaves_no_world_on_the_old_file(self):
        for number in range(300):
            self.call("advance", world=f"w{number}", t=1)
        tasks = "".join(f"  task{number}: {'did it ' * 70}\n" for number in range(100))
        self.reload(f"calendar.day_length: 24000\nlimits.lies: 9\nphrases.tasks:\n{tasks}")
        self.daemon.terminate()
        self.assertEqual(self.daemon.wait(60), 0)
        self.with_file = False
        self.crash()
        self.assertEqual({self.rules(world=f"w{n}")["limits.lies"] for n in (0, 150, 299)}, {9})

    def test_an_empty_file_is_refused(self):
        for content in ("", " \n", "\ufeff", "# nothing yet\n", "---\n", "rules:\n"):
            for name in ("a.yaml", "a.json")[: 1 if "rules" in content else 2]:
                status, message = self.check(content, name)
                self.assertEqual(status, 1, content)
                self.assertIn("write {} in it", message)
        self.assertRegex(self.reload(""), "old rules stay: .*no rules in it")
        self.assertEqual(self.rules()["forgetting.threshold"], 0.2)
        flags = ["--rules", self.path, "--data", "data2", "--listen", "unix:second.socket"]
        done = subprocess.run(
            [BIN / "hearsayd", *flags],
            cwd=self.folder,
            capture_output=True,
            timeout=60,
            check=False,
        )
        self.assertEqual(done.returncode, 1)
        self.assertIn(b"no rules in it", done.stderr)

    def test_no_break_spaces_are_spaces_except_inside_a_name(self):
        text = (
            "# caf\u00e9 \U0001f319\r\nforgetting:_\r\n"
            "__threshold:_0.3\r\n__landmark_: 0.7_# mine\r\n"
            "calendar:\n  weekdays:_[S\u00f8l_day,_'Moon:_day']\n"
        )
        self.assertIn("reloaded", self.reload("\ufeff" + text.replace("_", "\u00a0")))
        rules = self.rules()
        self.assertEqual((rules["forgetting.threshold"], rules["forgetting.landmark"]), (0.3, 0.7))
        self.assertEqual(rules["calendar.weekdays"], ["S\u00f8l\u00a0day", "Moon:\u00a0day"])

    def test_a_merge_takes_a_list_of_maps_and_the_earlier_wins(self):
        self.reload(
            "attributes:\n  a: &a {salience: 2, volatility: 0.5}\n"
            "  b: &b {salience: 3, visible: false}\n  c:\n    <<: [*a, *b]\n    volatility: 0\n"
        )
        self.assertEqual(
            self.call("configure")["rules"]["attributes"]["c"],
            {"salience": 2, "visible": False, "volatility": 0},
        )

    def test_the_annotated_file_has_every_default(self):
        self.reload("{}")
        defaults = self.rules()
        self.assertIn("reloaded", self.reload(DEFAULTS.read_text()))
        self.assertEqual(self.rules(), defaults)
        for name in defaults:
            self.assertIn(name.split(".")[-1], DEFAULTS.read_text())

    def test_check_takes_files_as_people_save_them(self):
        rules = {"rules": {"calendar": {"weekdays": ["S\u00f8l", "\U0001f319"]}, "seed": 5}}
        anchors = "archetypes:\n  a: &a {beliefs.decay: 1}\n  b:\n    <<: *a\n    beliefs.lying: 2"
        for content, name in (
            (json.dumps(rules, indent="\t").encode("utf-8-sig"), "a.JSON"),
            (json.dumps(rules, ensure_ascii=False).encode("utf-16"), "a.json"),
            ("\ufeff---\r\nseed: 5 # mine\r\nbeliefs:\r\nepoch: 2012-11-05\r\n", "a.yml"),
            ("attributes: {wed: {mutates_to: {no: yes}}}", "rules"),
            (anchors, "a.yaml"),
            ("{} # nothing yet\n", "a.yaml"),
        ):
            with self.subTest(content=content):
                self.assertEqual(self.check(content, name), (0, ""))

    def test_check_takes_its_file_in_each_way(self):
        for flags in (["--check", self.path], [f"--check={self.path}"], ["--check", *self.flags]):
            done = subprocess.run([BIN / "hearsayd", *flags], capture_output=True, check=False)
            self.assertEqual((done.returncode, done.stderr), (0, b""), flags)

    def test_check_names_the_line_and_the_cause(self):
        for content, name, expected in (
            (
                "seed: 1\nbeliefs:\n  decay: 7\n",
                "a.yaml",
                "a.yaml:3: the rule `beliefs.decay` must be",
            ),
            ("seed: 1\nbeliefs:\n\tdecay: 1\n", "a.yaml", "a.yaml:3: .*spaces, not tabs"),
            ("seed: 1\nbeliefs: {}\nseed: 2\n", "a.yaml", "a.yaml:3: this key is already"),
            ("seed: 1\n---\nseed: 2\n", "a.yaml", "a.yaml:3: a second document"),
            ("\ntiming.learn: yes\n", "a.yaml", "a.yaml:2: .*true or false"),
            (
                "archetypes:\n  drunk:\n    seed: 3\n",
                "a.yaml",
                "a.yaml:3: `seed` is the same for a whole world",
            ),
            (
                "archetypes:\n  drunk:\n    beliefs:\n      dekay: 1\n",
                "a.yaml",
                "a.yaml:4: .*`beliefs.decay`",
            ),
            ("attributes: &a {hair: *a}\n", "a.yaml", "a.yaml:1: .*alias"),
            (b"seed: 1\n# caf\xe9\n", "a.yaml", "a.yaml:2: .*UTF-8"),
            ("calendar:\n  weekdays: Fireday, Waterday\n", "a.yaml", "a.yaml:2: .*takes a list"),
            ("attributes.hair:\n  mutates_to: {red: tan, fair}", "a.yaml", "a.yaml:2: .*brackets"),
            ("beliefs:\n  decay:\u00a07\n  lying: 1\n", "a.yaml", "a.yaml:2: .*`beliefs.decay`"),
            ("beliefs:\n  <<: [1]\n", "a.yaml", "a.yaml:2: `<<` takes a map"),
            ("```yaml\nseed: 1\n```\n", "a.yaml", "a.yaml:1: remove the ``` lines"),
            ("- seed\n", "a.yaml", "a.yaml:1: .*must be a map"),
            ('{\n"seed": 1\n"epoch": ""}', "a.json", "a.json:3: "),
            (
                '{"rules": {\n"seed": 1,\n"limits": {"with": -1}}}',
                "a.json",
                "a.json:3: the rule `limits.with`",
            ),
        ):
            with self.subTest(content=content):
                status, message = self.check(content, name)
                self.assertEqual(status, 1)
                self.assertRegex(message, "^" + expected)
