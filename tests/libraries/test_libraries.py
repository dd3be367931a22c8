"""Each client library, installed outside the checkout. `./run libraries` packs them first.

Nothing is downloaded: the machine's own copies of their dependencies stand in for a registry.
"""

import json
import os
import re
import runpy
import shutil
import sys
import unittest
from pathlib import Path

import msgpack

sys.path.append(str(Path(__file__).resolve().parents[1] / "sdk"))
from cmake_games import build_game, fetch_content
from harness import ROOT, SDK, DaemonTest, commit_the_sources, run, scratch_folder
from puppets import PuppetGuarantees

VERSION = runpy.run_path(ROOT / ".ci" / "version.py")["version"]()
PACKAGES = ROOT / "build" / "libraries"
DOTNET_BUILD = ["dotnet", "build", "--disable-build-servers", "--output", "out", "-warnaserror"]


def setUpModule():
    global REPOSITORY, URL
    REPOSITORY = scratch_folder(unittest.addModuleCleanup) / "hearsay"
    URL = commit_the_sources(REPOSITORY)


class LibraryTest(DaemonTest):
    def assert_has_licence(self, pattern):
        [licence] = self.folder.glob(pattern)
        self.assertEqual(licence.read_text(), (ROOT / "LICENSE").read_text())

    def assert_plays(self, *command, **options):
        self.daemon.start()
        self.assert_tells_martas_morning(run(*command, self.daemon.tcp, cwd=self.folder, **options))


class CTest(LibraryTest):
    def test_from_its_archive(self):
        [archive] = PACKAGES.glob(f"hearsay-{VERSION}-linux-*.tar.gz")
        run("tar", "-xf", archive, "--strip-components=1", cwd=self.folder)
        find = f"find_package(hearsay {VERSION} EXACT REQUIRED)"
        built = build_game(self.folder / "game", find, f"-DCMAKE_PREFIX_PATH={self.folder}")
        self.assert_has_licence("share/doc/hearsay/LICENSE")
        self.assert_c_example_plays(built / "game")

    def test_from_git(self):
        built = build_game(self.folder / "game", fetch_content(self.folder / "hearsay"))
        self.assert_c_example_plays(built / "game")


class PythonTest(LibraryTest):
    # To pip, 0 turns that option on.
    OFFLINE = {
        "PATH": "/usr/bin:/bin",
        "PYTHONPATH": str(Path(msgpack.__file__).parents[1]),
        "PIP_CONFIG_FILE": "/dev/null",
        "PIP_NO_INDEX": "1",
        "PIP_NO_CACHE_DIR": "1",
        "PIP_NO_BUILD_ISOLATION": "0",
    }

    def install_and_play(self, *commands):
        run("sh", "-ec", "\n".join(commands), cwd=self.folder, env=self.OFFLINE)
        installed = "build/venv/lib/*/site-packages"
        self.assert_has_licence(f"{installed}/hearsay_client-{VERSION}.dist-info/**/LICENSE")
        self.assertTrue(list(self.folder.glob(f"{installed}/hearsay/py.typed")))
        example = shutil.copy(SDK / "python" / "example.py", self.folder)
        self.assert_plays("build/venv/bin/python", example, env=self.OFFLINE)

    def install_from(self, source):
        venv = "python3 -m venv --without-pip build/venv"
        self.install_and_play(venv, f"build/venv/bin/python -m pip install '{source}'")

    def test_from_its_wheel(self):
        self.install_from(PACKAGES / f"hearsay_client-{VERSION}-py3-none-any.whl")

    def test_from_git(self):
        self.install_from(f"git+{URL}#subdirectory=client/sdk/python")

    def test_by_the_documented_commands(self):
        manual = (ROOT / "docs" / "clients.md").read_text()
        commands = re.search(r"## Python\n.*?```sh\n(.*?)\n```", manual, re.DOTALL)[1]
        shutil.copytree(REPOSITORY / "client/sdk/python", self.folder / "client/sdk/python")
        self.install_and_play(*commands.splitlines()[:-1])


class NodeTest(LibraryTest):
    def install_and_play(self, *command):
        needed = SDK / "node" / "node_modules" / "@msgpack" / "msgpack"
        run("tar", "-czf", self.folder / "msgpack.tgz", "-C", needed.parent, needed.name)
        local = {"@msgpack/msgpack": "file:msgpack.tgz"}
        game = {"type": "module", "dependencies": local, "pnpm": {"overrides": local}}
        (self.folder / "package.json").write_text(json.dumps(game))
        run(*command, "--offline", cwd=self.folder)
        self.assert_has_licence("node_modules/hearsay-client/LICENSE")
        installed = self.folder / "node_modules" / "hearsay-client"
        self.assert_plays("node", shutil.copy(installed / "example.js", self.folder))

    def test_from_its_tarball_with_its_types(self):
        package = PACKAGES / f"hearsay-client-{VERSION}.tgz"
        self.install_and_play("npm", "install", package, "--cache", self.folder / "cache")
        tools = SDK / "node" / "node_modules"
        checks = "--noEmit --strict --allowJs --checkJs --module nodenext --types node --typeRoots"
        run(tools / ".bin/tsc", *checks.split(), tools / "@types", "example.js", cwd=self.folder)

    def test_from_git(self):
        source = f"git+{URL}#path:/client/sdk/node"
        self.install_and_play("pnpm", "add", source, "--store-dir", self.folder / "store")


def build_with_dotnet(folder, items, *sources):
    """Gives the command that runs the program. It restores from the folder of packages alone."""
    for source in sources:
        shutil.copy(source, folder)
    major = run("dotnet", "--version").partition(".")[0]
    (folder / "game.csproj").write_text(f"""
        <Project Sdk="Microsoft.NET.Sdk">
          <PropertyGroup>
            <OutputType>Exe</OutputType>
            <TargetFramework>net{major}.0</TargetFramework>
            <UseAppHost>false</UseAppHost>
            <NuGetAudit>false</NuGetAudit>
          </PropertyGroup>
          <ItemGroup>{items}</ItemGroup>
        </Project>""")
    environment = {**os.environ, "NUGET_PACKAGES": str(folder / ".nuget")}
    run(*DOTNET_BUILD, "--source", PACKAGES, cwd=folder, env=environment)
    return ["dotnet", folder / "out" / "game.dll"]


NUGET = f'<PackageReference Include="Hearsay.Client" Version="[{VERSION}]" />'
EXAMPLE = SDK / "csharp" / "Example.cs"


class CSharpTest(LibraryTest):
    def test_from_nuget(self):
        self.assert_plays(*build_with_dotnet(self.folder, NUGET, EXAMPLE))
        self.assert_has_licence(f".nuget/hearsay.client/{VERSION}/LICENSE")

    def test_from_the_tarball_for_unity(self):
        run("tar", "-xf", PACKAGES / f"com.hearsay.client-{VERSION}.tgz", cwd=self.folder)
        self.assertEqual(
            sorted(os.listdir(self.folder / "package")), sorted(os.listdir(SDK / "csharp/Hearsay"))
        )
        self.assert_has_licence("package/LICENSE.md")
        self.assert_plays(*build_with_dotnet(self.folder, "", EXAMPLE))

    def test_from_git_as_unity_takes_it(self):
        run("git", "clone", "-q", URL, self.folder / ".clone")
        (self.folder / ".clone/client/sdk/csharp/Hearsay").rename(self.folder / "package")
        self.assert_has_licence("package/LICENSE.md")
        self.assert_plays(*build_with_dotnet(self.folder, "", EXAMPLE))


class DotnetTest(PuppetGuarantees, DaemonTest):
    """`./run test` has the guarantees under Mono, whose sockets are another implementation."""

    @classmethod
    def setUpClass(cls):
        # The puppet reads its commands with classes that the package keeps to itself.
        own = [SDK / "csharp" / "Hearsay" / name for name in ("Packer.cs", "Unpacker.cs")]
        folder = scratch_folder(cls.addClassCleanup)
        cls.command = build_with_dotnet(folder, NUGET, ROOT / "tests" / "sdk" / "Puppet.cs", *own)

    def puppet_command(self):
        return self.command
