"""Builds the C example as a CMake project of its own."""

from harness import SDK, commit_the_sources, run

EXAMPLE = SDK / "c" / "example.c"
PROJECT = """
cmake_minimum_required(VERSION 3.18)
project(game C)
{}
add_executable(game "{}")
target_link_libraries(game PRIVATE hearsay::{})
"""


def build_game(folder, how_to_get_hearsay, *options, env=None, target="hearsay"):
    folder.mkdir()
    (folder / "CMakeLists.txt").write_text(PROJECT.format(how_to_get_hearsay, EXAMPLE, target))
    run("cmake", "-S", folder, "-B", folder / "build", "-G", "Ninja", *options, env=env)
    run("cmake", "--build", folder / "build", env=env)
    return folder / "build"


def fetch_content(repository):
    return f"""
        include(FetchContent)
        FetchContent_Declare(hearsay GIT_REPOSITORY {commit_the_sources(repository)} GIT_TAG main)
        FetchContent_MakeAvailable(hearsay)"""
