"""`hearsay help`."""

import subprocess

from daemon import DaemonTest


class HelpTest(DaemonTest):
    def refusal(self, topic):
        done = subprocess.run(self.command("help", topic), capture_output=True, text=True)
        self.assertEqual((done.returncode, done.stdout), (2, ""))
        return done.stderr

    def test_a_command_is_pointed_to_its_own_help(self):
        for command in ("move", "mcp", "sim", "bench", "play", "call", "help"):
            with self.subTest(command):
                self.assertIn(f"`hearsay {command} --help`", self.refusal(command))
                self.assertIn("Usage: hearsay", self.hearsay(command, "--help"))

    def test_a_method_comes_before_the_command_of_its_name(self):
        for method in ("ask", "import"):
            self.assertRegex(self.hearsay("help", method), f"^{method}: ")

    def test_a_misspelt_method_gets_the_nearest(self):
        self.assertIn("recall", self.refusal("recal"))
