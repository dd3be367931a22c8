"""libhearsay for Windows, under Wine against the Linux daemon. `./run windows` builds it first."""

import json
import os
import re
import shutil
import subprocess
import sys
import unittest
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1] / "sdk"))
from cmake_games import build_game, fetch_content
from harness import ROOT, DaemonTest, run, scratch_folder
from puppets import PuppetGuarantees

BUILD = ROOT / "build" / "windows"
TOOLCHAIN = f"-DCMAKE_TOOLCHAIN_FILE={ROOT}/.ci/mingw.cmake"
WINDOWS_OWN_DLLS = {"advapi32", "bcrypt", "kernel32", "msvcrt", "ws2_32"}
HEADERS_WITH_MSVC = {
    "assert",
    "ctype",
    "inttypes",
    "math",
    "stdarg",
    "stdbool",
    "stddef",
    "stdint",
    "stdio",
} | {"stdlib", "string", "afunix", "bcrypt", "process", "windows", "winsock2", "ws2tcpip"}


def setUpModule():
    os.environ.update(WINEPREFIX=str(BUILD / "wine"), WINEDEBUG="-all", DISPLAY="")
    os.environ["WINEDLLOVERRIDES"] = "mscoree,mshtml=;winemenubuilder.exe="  # or it downloads them
    (BUILD / "wine").mkdir(exist_ok=True)
    # These outlive each program, so they must not inherit a pipe that a test reads to its end.
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL, "timeout": 300}
    subprocess.run(["wineserver", "--persistent"], **quiet)
    unittest.addModuleCleanup(subprocess.run, ["wineserver", "--kill"])
    subprocess.run(["wineboot"], check=True, **quiet)


def imports_of(program):
    listing = run("x86_64-w64-mingw32-objdump", "-p", program)
    return set(re.findall(r"DLL Name: (.+)\.dll", listing.lower(), re.I))


class DllTest(PuppetGuarantees, DaemonTest):
    def puppet_command(self):
        return ["wine", BUILD / "library" / "bin" / "hearsay-puppet.exe"]

    def open_client(self, address, *options):
        """Wine has no Unix sockets."""
        address = self.daemon.tcp if address == self.daemon.unix else address
        return super().open_client(address, *options)

    def test_a_failure_to_connect_is_put_in_words(self):
        self.daemon.start()
        self.daemon.kill()
        self.open()
        self.assertRegex(self.expect(kind="interrupted")["message"], r"refused\. Is hearsayd")

    def test_a_message_that_is_far_over_the_limit_fails_alone(self):
        self.start("--max-message=2K")
        self.client.send("do", {"text": "x" * 900_000})
        self.send_deeds(0, 20)
        self.assert_holds_deeds(range(20))
        self.expect(kind="refused", code="too_large", seq=1)


class PackageTest(DaemonTest):
    @classmethod
    def setUpClass(cls):
        folder = scratch_folder(cls.addClassCleanup)
        [package] = (ROOT / "build" / "libraries").glob("*-windows-*.zip")
        shutil.unpack_archive(package, folder)
        cls.prefix = folder / package.stem

    def build_with(self, target):
        find, where = "find_package(hearsay REQUIRED)", f"-DCMAKE_PREFIX_PATH={self.prefix}"
        return build_game(self.folder / "game", find, TOOLCHAIN, where, target=target) / "game.exe"

    def test_the_example_needs_only_the_dll(self):
        game = self.build_with("hearsay")
        dll = shutil.copy(self.prefix / "bin" / "hearsay.dll", game.parent)
        self.assertIn("hearsay", imports_of(game))
        self.assertLessEqual(imports_of(dll), WINDOWS_OWN_DLLS)
        self.assert_c_example_plays("wine", game)

    def test_the_example_runs_on_the_static_library(self):
        game = self.build_with("static")
        self.assertLessEqual(imports_of(game), WINDOWS_OWN_DLLS)
        self.assert_c_example_plays("wine", game)

    def test_the_documented_command_links_it_without_cmake(self):
        manual = (ROOT / "docs" / "clients.md").read_text()
        command = re.search(r"^gcc .*hearsay_static.*$", manual, re.M)[0]
        run("sh", "-c", f"x86_64-w64-mingw32-{command}", cwd=self.prefix)
        self.assert_c_example_plays("wine", self.prefix / "example.exe")

    def test_it_has_the_licence_of_all_that_it_holds(self):
        documents = self.prefix / "share" / "doc" / "hearsay"
        licensed = {path.parent.name for path in documents.rglob("LICENSE*")}
        self.assertEqual(licensed, {"hearsay", "jansson", "msgpack-c", "utf8proc"})

    def test_a_game_fetches_it_from_git(self):
        needs = {**os.environ, "PKG_CONFIG_LIBDIR": str(BUILD / "needs" / "lib" / "pkgconfig")}
        fetch = fetch_content(self.folder / "hearsay")
        built = build_game(self.folder / "game", fetch, TOOLCHAIN, env=needs, target="static")
        self.assert_c_example_plays("wine", built / "game.exe")


class MsvcTest(unittest.TestCase):
    """Clang stands in for MSVC, and Wine's headers for Microsoft's."""

    def clang(self, *flags):
        commands = json.loads((BUILD / "library" / "compile_commands.json").read_text())
        commands = [each for each in commands if not each["file"].endswith("puppet.c")]
        defines = set(re.findall(r"-D_?[A-Z0-9_]+(?= )", commands[0]["command"]))
        wine = Path(
            run("dpkg", "-L", "libwine-dev").partition("/windows/winsock2.h")[0].split()[-1]
        )
        lacking = scratch_folder(self.addCleanup)
        (lacking / "afunix.h").write_text(
            "struct sockaddr_un {short sun_family; char sun_path[108];};"
        )
        places = [lacking, wine / "msvcrt", wine / "windows", BUILD / "needs" / "include"]
        return run(
            *("clang", "--target=x86_64-pc-windows-msvc", "-std=c11", "-nostdlibinc", *defines),
            *(f"-I{ROOT}", f"-I{BUILD}/library/include", *(f"-isystem{each}" for each in places)),
            *(*flags, *{each["file"] for each in commands}),
        )

    def test_it_is_standard_c_without_the_parts_that_msvc_lacks(self):
        warnings = "all", "gnu", "vla", "pointer-arith", "language-extension-token", "error"
        self.clang("-fsyntax-only", "-pedantic-errors", *(f"-W{each}" for each in warnings))

    def test_it_has_no_word_or_header_that_only_the_stand_ins_would_let_pass(self):
        parts = re.split(r'^# \d+ "(.*)".*$', self.clang("-E", "-dI"), flags=re.M)[1:]
        ours = re.compile(rf"{re.escape(str(ROOT))}/(client|common|proto)/")
        pairs = zip(parts[::2], parts[1::2], strict=True)
        code = "".join(text for name, text in pairs if ours.match(name))
        self.assertIn("hearsay_open_2", code)
        words = r"\b(?:__attribute__|__asm__|__typeof__|__extension__|__int128|_Atomic|ssize_t)\b"
        self.assertEqual(set(re.findall(words, code)), set())
        headers = set(re.findall(r"#include <(.+)\.h>", code))
        self.assertIn("winsock2", headers)
        self.assertEqual(
            headers - HEADERS_WITH_MSVC - {"hearsay", "jansson", "msgpack", "utf8proc"}, set()
        )
