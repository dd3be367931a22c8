"""The Node example. `npm ci` must have been run in its folder."""

from harness import SDK, DaemonTest, require, require_programs, run


class NodeTest(DaemonTest):
    def test_the_example_runs(self):
        require_programs("node")
        require((SDK / "node" / "node_modules").is_dir(), "`npm ci` has not been run")
        self.daemon.start()
        self.assert_tells_martas_morning(run("node", SDK / "node" / "example.js", self.daemon.tcp))

    def test_the_lock_file_names_no_registry(self):
        self.assertNotIn('"resolved"', (SDK / "node" / "package-lock.json").read_text())
