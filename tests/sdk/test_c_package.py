"""libhearsay as another project gets it: fetched from git or installed, from C and from C++."""

import os
import re
import shutil
from pathlib import Path

from cmake_games import EXAMPLE, build_game, fetch_content
from harness import ROOT, DaemonTest, require_programs, run, scratch_folder

STRICT = ["-Wall", "-Wextra", "-pedantic", "-Werror"]
POSIX_HEADERS_IN_FOLDERS = {"arpa/inet", "netinet/in", "netinet/tcp", "sys/socket", "sys/un"}


def setUpModule():
    require_programs("git", "c++")


def hide_the_daemons_dependencies(folder):
    """An environment in which pkg-config knows only what the library needs."""
    folder.mkdir()
    wanted = {"msgpack.pc", "msgpack-c.pc", "jansson.pc", "libutf8proc.pc"}
    for place in run("pkg-config", "--variable", "pc_path", "pkg-config").strip().split(":"):
        for name in wanted.intersection(os.listdir(place) if os.path.isdir(place) else ()):
            shutil.copy(f"{place}/{name}", folder)
    return {**os.environ, "PKG_CONFIG_LIBDIR": str(folder), "PKG_CONFIG_PATH": ""}


class PackageTest(DaemonTest):
    @classmethod
    def setUpClass(cls):
        folder = scratch_folder(cls.addClassCleanup)
        fetch = fetch_content(folder / "hearsay")
        bare = hide_the_daemons_dependencies(folder / "pkgconfig")
        cls.fetched = build_game(folder / "game", fetch, "-DCMAKE_INSTALL_LIBDIR=lib", env=bare)
        run("cmake", "--install", cls.fetched, "--prefix", folder / "installed")
        cls.prefix = (folder / "installed").rename(folder / "moved")

    def test_fetch_content_builds_only_the_library_and_the_game_runs(self):
        built = {path.name for path in self.fetched.rglob("*hearsay*") if path.is_file()}
        self.assertFalse(built & {"hearsay", "hearsayd", "libhearsay_store.a"})
        self.assertIn("CMAKE_BUILD_TYPE:STRING=\n", (self.fetched / "CMakeCache.txt").read_text())
        self.assert_c_example_plays(self.fetched / "game")

    def test_find_package(self):
        find, where = "find_package(hearsay REQUIRED)", f"-DCMAKE_PREFIX_PATH={self.prefix}"
        self.assertTrue((self.prefix / "share" / "doc" / "hearsay" / "LICENSE").exists())
        self.assert_c_example_plays(build_game(self.folder / "game", find, where) / "game")

    def test_pkg_config_from_cpp(self):
        environment = {**os.environ, "PKG_CONFIG_PATH": f"{self.prefix}/lib/pkgconfig"}
        flags = run("pkg-config", "--cflags", "--libs", "hearsay", env=environment).split()
        flags += [f"-Wl,-rpath,{self.prefix}/lib", "-o", self.folder / "game"]
        run("c++", "-std=c++11", *STRICT, "-x", "c++", EXAMPLE, *flags)
        self.assert_c_example_plays(self.folder / "game")

    def test_it_exports_only_its_own_names(self):
        library = self.prefix / "lib" / "libhearsay.so"
        names = run("nm", "--dynamic", "--defined-only", "--just-symbols", library).split()
        self.assertIn("hearsay_poll", names)
        self.assertEqual([name for name in names if not name.startswith("hearsay_")], [])

    def test_it_calls_nothing_outside_posix(self):
        folders = "client/lib", "common", "proto"
        sources = [path for folder in folders for path in (ROOT / folder).glob("*.c")]
        posix = ["-std=c11", "-D_POSIX_C_SOURCE=200809L", "-Werror=implicit-function-declaration"]
        run("cc", *posix, "-fsyntax-only", f"-I{ROOT}", *sources)
        # The C library declares what is in Linux's own headers whatever standard is asked for.
        included = re.findall(r"#include <(\w+/\w+)\.h>", "".join(map(Path.read_text, sources)))
        self.assertLessEqual(set(included), POSIX_HEADERS_IN_FOLDERS)
