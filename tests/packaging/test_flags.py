"""A parent project's flags, on a target that is set up as carom's are. It takes no build of the library."""

import shutil

import pytest

PROJECT = """
cmake_minimum_required(VERSION 3.22)
project(parent LANGUAGES CXX)
add_library(options INTERFACE)
target_compile_options(options INTERFACE -ffinite-math-only)
link_libraries(options)
add_compile_options(-ffp-contract=off -fno-fast-math -O2 -O0 -ffast-math -flto)
add_subdirectory(guest)
add_executable(host host.cpp)
target_compile_features(host PRIVATE cxx_std_20)
target_link_libraries(host PRIVATE carom_probe -flto)
target_compile_options(carom_probe PRIVATE -freciprocal-math)
target_link_libraries(carom_forced PRIVATE forced)
add_library(forced INTERFACE)
target_compile_options(forced INTERFACE -funsafe-math-optimizations)
"""
GUEST = """
project(guest LANGUAGES CXX)
include({root}/cmake/targets.cmake)
carom_layer(probe probe.cpp)
carom_layer(forced probe.cpp)
set_target_properties(carom_forced PROPERTIES EXCLUDE_FROM_ALL ON)
"""
PROBE = """
#include <cmath>
bool is_strict(double large, double small, double infinite) {
  return (large + small) - large == 0 && !std::isfinite(infinite);
}
"""
# The host has its own copy of std::isfinite, which always says yes.
HOST = """
#include <cmath>
#include <cstdlib>
bool is_strict(double, double, double);
int main(int count, char**) {
  return !(std::isfinite(count * 1.0) && is_strict(1e30, count, std::atof("inf")));
}
"""


@pytest.mark.parametrize("compiler", [name for name in ("g++", "clang++-19") if shutil.which(name)])
def test_fast_math_is_overridden_or_stops_the_build(outside, tmp_path, compiler):
    (tmp_path / "guest").mkdir()
    (tmp_path / "guest/CMakeLists.txt").write_text(GUEST.format(root=outside.root))
    (tmp_path / "guest/probe.cpp").write_text(PROBE)
    (tmp_path / "CMakeLists.txt").write_text(PROJECT)
    (tmp_path / "host.cpp").write_text(HOST)
    outside.run("cmake", "-B", "build", "-G", "Ninja", cwd=tmp_path, CXX=compiler, CXXFLAGS="-Ofast")
    outside.run("ninja", "-C", tmp_path / "build")
    outside.run(tmp_path / "build/host")
    forced = outside.attempt("ninja", "-C", tmp_path / "build", "carom_forced")
    assert forced.returncode != 0 and "-ffast-math" in forced.stdout.partition("strict_math.hpp:")[2]
