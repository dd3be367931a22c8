"""The Node client. `npm ci` must have been run in its folder."""

from pathlib import Path

from harness import SDK, DaemonTest, require, require_programs, run
from puppets import PuppetGuarantees

HERE = Path(__file__).parent


def setUpModule():
    require_programs("node")
    require((SDK / "node" / "node_modules").is_dir(), "`npm ci` has not been run")


class NodeTest(PuppetGuarantees, DaemonTest):
    def puppet_command(self):
        return ["node", HERE / "puppet.mjs"]

    def test_what_only_this_client_has(self):
        self.daemon.start()
        run("node", HERE / "node_checks.mjs", self.daemon.tcp)

    def test_the_example_runs(self):
        self.daemon.start()
        self.assert_tells_martas_morning(run("node", SDK / "node" / "example.js", self.daemon.tcp))

    def test_the_lock_file_names_no_registry(self):
        self.assertNotIn('"resolved"', (SDK / "node" / "package-lock.json").read_text())
