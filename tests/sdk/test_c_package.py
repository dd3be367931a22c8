"""libhearsay as another project gets it: fetched from git or installed, from C and from C++."""

import os
import re
import shutil
from pathlib import Path

from harness import ROOT, SDK, DaemonTest, require_programs, run, scratch_folder

EXAMPLE = SDK / "c" / "example.c"
STRICT = ["-Wall", "-Wextra", "-pedantic", "-Werror"]
POSIX_HEADERS_IN_FOLDERS = {"arpa/inet", "netinet/in", "netinet/tcp", "sys/socket", "sys/un"}
PROJECT = """
cmake_minimum_required(VERSION 3.18)
project(game C)
{}
add_executable(game "{}")
target_link_libraries(game PRIVATE hearsay::hearsay)
"""


def setUpModule():
    require_programs("git", "c++")


def build_game(folder, how_to_get_hearsay, *options, env=None):
    folder.mkdir()
    (folder / "CMakeLists.txt").write_text(PROJECT.format(how_to_get_hearsay, EXAMPLE))
    run("cmake", "-S", folder, "-B", folder / "build", "-G", "Ninja", *options, env=env)
    run("cmake", "--build", folder / "build", env=env)
    return folder / "build"


def commit_the_sources(repository):
    """As they are now, committed or not."""
    for name in ("common", "proto", "store", "server", "client"):
        shutil.copytree(ROOT / name, repository / name, ignore=shutil.ignore_patterns("sdk"))
    shutil.copy(ROOT / "CMakeLists.txt", repository)
    git = ["git", "-C", repository, "-c", "user.name=Test", "-c", "user.email=test@localhost"]
    run(*git, "init", "-q", "-b", "main")
    run(*git, "add", ".")
    run(*git, "commit", "-q", "-m", "Hearsay")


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
        commit_the_sources(folder / "hearsay")
        fetch = f"""
            include(FetchContent)
            FetchContent_Declare(hearsay GIT_REPOSITORY file://{folder}/hearsay GIT_TAG main)
            FetchContent_MakeAvailable(hearsay)"""
        bare = hide_the_daemons_dependencies(folder / "pkgconfig")
        cls.fetched = build_game(folder / "game", fetch, "-DCMAKE_INSTALL_LIBDIR=lib", env=bare)
        run("cmake", "--install", cls.fetched, "--prefix", folder / "installed")
        cls.prefix = (folder / "installed").rename(folder / "moved")

    def assert_plays(self, program):
        self.daemon.start()
        output = run(program, self.daemon.tcp)
        self.assertEqual(output.count("Learned: "), 3)
        self.assertRegex(output, r"Answer: .*knead.*bake.*sell bread")

    def test_fetch_content_builds_only_the_library_and_the_game_runs(self):
        built = {path.name for path in self.fetched.rglob("*hearsay*") if path.is_file()}
        self.assertFalse(built & {"hearsay", "hearsayd", "libhearsay_store.a"})
        self.assertIn("CMAKE_BUILD_TYPE:STRING=\n", (self.fetched / "CMakeCache.txt").read_text())
        self.assert_plays(self.fetched / "game")

    def test_find_package(self):
        find, where = "find_package(hearsay REQUIRED)", f"-DCMAKE_PREFIX_PATH={self.prefix}"
        self.assert_plays(build_game(self.folder / "game", find, where) / "game")

    def test_pkg_config_from_cpp(self):
        environment = {**os.environ, "PKG_CONFIG_PATH": f"{self.prefix}/lib/pkgconfig"}
        flags = run("pkg-config", "--cflags", "--libs", "hearsay", env=environment).split()
        flags += [f"-Wl,-rpath,{self.prefix}/lib", "-o", self.folder / "game"]
        run("c++", "-std=c++11", *STRICT, "-x", "c++", EXAMPLE, *flags)
        self.assert_plays(self.folder / "game")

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
