"""What the packages hold, and that it does the main job away from the checkout."""

import json
import re
import sys
from signal import SIGKILL, SIGTERM

from installed import BUILD, PATIENCE, ROOT, USR, InstalledTest, packages, run

DEPLOY = ROOT / "docs" / "deploy"
DOCS = USR / "share" / "doc" / "hearsay" / "docs"


def dependencies(package):
    field = run("dpkg-deb", "--field", packages()[package], "Depends")
    return {each.split()[0] for each in field.split(",")}


def files_under(folder):
    return {str(path.relative_to(folder)) for path in folder.rglob("*") if path.is_file()}


class PackagesTest(InstalledTest):
    def test_streamed_deeds_outlast_a_stop_and_a_crash(self):
        self.environment["HEARSAY_RULES"] = str(DOCS / "rules.yaml")
        for hour, task, ending, status in ((6, "knead", SIGTERM, 0), (7, "bake", SIGKILL, -9)):
            daemon = self.start_daemon()
            deed = {"actor": "Marta", "task": task, "t": hour * 3600}
            self.hearsay("import", "-", input=json.dumps(deed))
            daemon.send_signal(ending)
            self.assertEqual(daemon.wait(PATIENCE), status)
        self.start_daemon()
        self.assertEqual(run("hearsayd", "--health", env=self.environment), "ready\n")
        self.assertRegex(self.hearsay("ask", "what did Marta do?"), r"06:00 +knead\n +07:00 +bake")

    def test_a_game_builds_against_the_library_and_runs(self):
        environment = {**self.environment, "PKG_CONFIG_PATH": str(next(USR.rglob("pkgconfig")))}
        environment["LD_LIBRARY_PATH"] = str(next(USR.rglob("libhearsay.so")).parent)
        flags = run("pkg-config", "--cflags", "--libs", "hearsay", env=environment).split()
        run("cc", ROOT / "client/sdk/c/example.c", *flags, "-o", self.folder / "game")
        self.start_daemon()
        output = run(self.folder / "game", environment["HEARSAY_CONNECT"], env=environment)
        self.assertRegex(output, r"Answer: .*knead.*bake.*sell bread")

    def test_each_package_depends_on_the_libraries_that_it_loads(self):
        library = next(USR.rglob("libhearsay.so"))
        binaries = {"hearsay": [*(USR / "bin").iterdir()], "libhearsay0": [library]}
        for package, paths in binaries.items():
            headers = run("readelf", "--dynamic", *paths)
            self.assertNotRegex(headers, "RUNPATH|RPATH")
            libraries = [name for name in dependencies(package) if "lib" in name]
            provided = run("dpkg-query", "--listfiles", *libraries)
            needed = re.findall(r"NEEDED.*\[(.*)\]", headers)
            self.assertIn("libjansson.so.4", needed)
            self.assertEqual([name for name in needed if f"/{name}\n" not in provided], [])
        self.assertEqual(dependencies("libhearsay-dev"), {"libhearsay0"})

    def test_cmake_install_gives_the_same_files_under_any_prefix(self):
        run("cmake", "--install", BUILD, "--prefix", self.folder / "a prefix", env=None)
        packaged = {name for name in files_under(USR) if not name.endswith("/copyright")}
        expected = {name.replace("vendor-completions", "site-functions") for name in packaged}
        self.assertEqual(files_under(self.folder / "a prefix"), expected)

    def test_systemd_accepts_the_unit(self):
        unit = (USR / "lib/systemd/system/hearsay.service").read_text()
        copy = self.folder / "hearsay.service"
        copy.write_text(unit.replace("ExecStart=hearsayd", f"ExecStart={USR}/bin/hearsayd"))
        self.assertEqual(run("systemd-analyze", "verify", "--man=no", copy), "")

    def test_the_deployment_files_set_only_variables_that_exist(self):
        flags = re.findall(r"--([a-z-]+)", run("hearsayd", "--help") + run("hearsay", "--help"))
        known = {flag.upper().replace("-", "_") for flag in flags}
        paths = [ROOT / "Dockerfile", *DEPLOY.rglob("*.yaml"), *DEPLOY.rglob("*.service")]
        used = set(re.findall(r"HEARSAY_(\w+)", "".join(path.read_text() for path in paths)))
        self.assertIn("TOKEN_FILE", used)
        self.assertEqual(used - known, set())
        run("hearsayd", "--check", DEPLOY / "kubernetes" / "rules.yaml")

    def test_a_full_disk_keeps_no_game_out_of_service(self):
        shards = (DEPLOY / "kubernetes" / "shards.yaml").read_text()
        self.assertEqual(re.findall(r"(\w+)Probe:", shards), ["startup", "liveness"])
        self.assertEqual(re.findall(r"httpGet: \{path: (\S+),", shards), ["/healthz"])

        compose = re.search(r"test: (.*)", (DEPLOY / "compose.yaml").read_text())[1]
        unit = (DEPLOY / "systemd" / "hearsay.service").read_text()
        for check in (compose, re.search(r"until (.*?); do", unit)[1]):
            for state, passes in (("overloaded", 1), ("storage_failed", 1), ("stopping", 0)):
                mock = f"hearsayd() {{ echo {state}; return {1 - passes}; }}"
                verdict = run("sh", "-c", f"{mock}; {check} && echo 1 || echo 0")
                self.assertEqual(int(verdict.split()[-1]), passes)

    def test_the_sample_game_plays_through_a_crash_and_leaves_nothing_unsent(self):
        (self.folder / "token").write_text("a secret\n")
        self.environment |= {
            "HEARSAY_TOKEN_FILE": f"{self.folder}/token",
            "GAME_TICK_SECONDS": "0.002",
            "PYTHONPATH": str(ROOT / "client" / "sdk" / "python"),
        }
        play = (sys.executable, "-B", "-u", DOCS / "deploy" / "game" / "game.py")
        daemon = self.start_daemon()
        game, await_output = self.spawn(*play, until=".\n")
        daemon.kill()
        await_output("Hearsay is away")
        daemon.wait()
        daemon = self.start_daemon()
        self.stop(game)
        hour = int(re.search(r"Stopped after hour (\d+)", await_output("Stopped"))[1])
        self.stop(daemon)

        self.start_daemon()
        self.assertIn("bake bread", self.hearsay("ask", "what did Marta do?"))
        self.spawn(*play, until=f"Starting after hour {hour}\n")
