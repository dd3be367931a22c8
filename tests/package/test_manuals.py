"""The installed man pages and completions, against the programs' help and the method table."""

import gzip
import os
import pty
import re
import select
import subprocess

from installed import ENVIRONMENT, PATIENCE, ROOT, USR, InstalledTest, run

PAGES = ("man1/hearsay.1", "man7/hearsay-methods.7", "man8/hearsayd.8")
# In each, Ctrl-T prints the line as it stands and then clears it.
SHELLS = {
    "bash": (
        ["bash", "--norc", "-i"],
        f"""source {USR}/share/bash-completion/completions/hearsay
        bind -x '"\\C-t": printf "<%s%s>" LINE "$READLINE_LINE"; READLINE_LINE='""",
    ),
    "zsh": (
        ["zsh", "-f", "-i"],
        f"""fpath+=({USR}/share/zsh/*); autoload compinit; compinit -u -D; bindkey -e
        show() {{ printf "<%s%s>" LINE "$BUFFER"; BUFFER= }}; zle -N show; bindkey '^T' show""",
    ),
}
COMPLETIONS = {
    "hearsay imp": "hearsay import",
    "hearsay --world ask imp": "hearsay --world ask import",
    "hearsay --connect localhost:1 call conv": "hearsay --connect localhost:1 call converse",
    "hearsay --connect=unix:x --json help beli": "hearsay --connect=unix:x --json help believes",
    "hearsay call ann": "hearsay call announce",
    "hearsay call do conv": "hearsay call do conv",
    "hearsay import dee": "hearsay import deeds.csv",
    "hearsay import deeds.csv --skip": "hearsay import deeds.csv --skip-bad",
    "hearsay ask --skip": "hearsay ask --skip",
    "hearsay play --as lo": "hearsay play --as lover",
    "hearsay play --resume dee": "hearsay play --resume deeds.csv",
    "hearsay sim to": "hearsay sim town",
    "hearsay sim town --resi": "hearsay sim town --residents",
    "hearsay sim student --resi": "hearsay sim student --resi",
    "hearsayd --log-f": "hearsayd --log-format",
    "hearsayd --log-level w": "hearsayd --log-level warning",
    "hearsayd --log-level=w": "hearsayd --log-level=warning",
    "hearsayd --token-file dee": "hearsayd --token-file deeds.csv",
    "hearsayd --data de": "hearsayd --data depot/",
}


def methods():
    tables = "".join(path.read_text() for path in (ROOT / "proto").rglob("*.def"))
    return set(re.findall(r"^METHOD\((\w+)", tables, re.MULTILINE))


def words_of(text):
    return " ".join(text.replace("`", "").split())


def page(name):
    shown = run("mandoc", "-T", "ascii", "-O", "width=1000", USR / "share" / "man" / f"{name}.gz")
    return words_of(re.sub(".\b", "", shown))


def candidates(*words):
    found = run(USR / "share" / "hearsay" / "candidates", *words)
    return {line.split("\t")[0] for line in found.splitlines()}


class ManualsTest(InstalledTest):
    def assert_shows(self, shown, help_text):
        for line in help_text.splitlines():
            if not line.endswith(":"):
                self.assertIn(words_of(line.removeprefix("Usage:")), shown)

    def test_the_pages_are_sound_roff(self):
        for name in PAGES:
            source = gzip.decompress((USR / "share" / "man" / f"{name}.gz").read_bytes()).decode()
            self.assertEqual(run("mandoc", "-T", "lint", "-W", "warning", input=source), "")
            self.assertNotRegex(source, "@[A-Z_]+@")

    def test_the_pages_hold_every_line_of_the_help(self):
        self.assert_shows(page("man8/hearsayd.8"), run("hearsayd", "--help"))
        shown = page("man1/hearsay.1")
        for command in candidates("hearsay", ""):
            self.assert_shows(shown, run("hearsay", command, "--help").split("\nMethods:")[0])
        shown = page("man7/hearsay-methods.7")
        for method in methods():
            self.assert_shows(shown, run("hearsay", "help", method).split(": ", 1)[1])

    def test_every_method_and_flag_is_a_candidate(self):
        self.assertEqual(candidates("hearsay", "call", ""), methods())
        for words in (["hearsayd"], ["hearsay"], ["hearsay", "import"]):
            flags = set(re.findall(r"^  (--[a-z-]+)", run(*words, "--help"), re.MULTILINE))
            self.assertGreater(len(flags), 3)
            self.assertEqual(flags - candidates(*words, "--"), set())

    def press_tab(self, command, setup):
        """Gives what a real shell on a terminal makes of each line."""
        keyboard, terminal = pty.openpty()
        self.addCleanup(os.close, keyboard)
        streams = dict.fromkeys(("stdin", "stdout", "stderr"), terminal)
        environment = {**ENVIRONMENT, "TERM": "vt100"}
        shell = subprocess.Popen(
            ["setsid", "--ctty", *command], env=environment, cwd=self.folder, **streams
        )
        os.close(terminal)
        self.addCleanup(shell.wait)
        self.addCleanup(shell.kill)

        def type_keys(keys):
            os.write(keyboard, keys.encode())
            screen = b""
            while not (shown := re.search(rb"<LINE(.*)>", screen)):
                self.assertTrue(select.select([keyboard], [], [], PATIENCE)[0], screen)
                screen += os.read(keyboard, 4096)
            return shown[1].decode().strip()

        type_keys(f"{setup}\n\x14")
        return {line: type_keys(f"{line}\t\x14") for line in COMPLETIONS}

    def test_tab_completes_in_each_shell(self):
        (self.folder / "deeds.csv").touch()
        (self.folder / "depot").mkdir()
        for name, (command, setup) in SHELLS.items():
            with self.subTest(name):
                self.assertEqual(self.press_tab(command, setup), COMPLETIONS)
