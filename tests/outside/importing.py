"""Runs `hearsay import` on bytes, each time into a world of its own."""

import itertools
import subprocess

from daemon import DaemonTest

WORLDS = (f"w{number}" for number in itertools.count())


class ImportTest(DaemonTest):
    def load(self, content, *flags, world=None, piped=False):
        self.world = world or next(WORLDS)
        content = content.encode() if isinstance(content, str) else content
        (self.folder / "rows").write_bytes(content)
        command = self.command("--world", self.world, "import", "-" if piped else "rows", *flags)
        done = subprocess.run(
            command,
            input=content if piped else b"",
            cwd=self.folder,
            capture_output=True,
            check=False,
        )
        return done.returncode, done.stdout.decode(), done.stderr.decode()

    def loaded(self, content, *flags, **how):
        """Gives the digest."""
        status, _, problems = self.load(content, *flags, **how)
        self.assertEqual(status, 0, problems)
        return self.call("digest", world=self.world)["digest"]

    def sent(self, rows, epoch=None):
        """The digest of the same rows when a game sends them, with no importer involved."""
        world = next(WORLDS)
        if epoch:
            self.call("configure", world=world, rules={"epoch": epoch})
        for row in rows:
            self.notify(**{"method": "do", "world": world, **row})
        digest = self.call("digest", world=world)["digest"]
        self.assertEqual(self.notifications, [])
        return digest

    def refused(self, content, *flags, saying, status=1):
        actual, output, problems = self.load(content, *flags)
        self.assertEqual((actual, output), (status, ""), problems)
        for words in [saying] if isinstance(saying, str) else saying:
            self.assertIn(words, problems)
        self.assertEqual(self.call("worlds", match=self.world)["worlds"], [])

    def starts(self, npc="a"):
        return [e["start"] for e in self.call("recall", world=self.world, npc=npc)["episodes"]]
