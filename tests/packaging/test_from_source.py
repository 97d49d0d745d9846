"""The routes that compile carom anew. `./dev package` runs them; one compiler cache serves them all."""

import os
import shutil
import sys
from pathlib import Path

import numpy
import pytest
import tqdm

PIP = sys.executable, "-m", "pip", "--disable-pip-version-check", "--no-cache-dir"
# The tools' environment has the build's requirements, so no index is asked. Inside each copy of the source,
# the build folder sees the same relative paths, which the cache needs.
BUILD = "--no-index", "--no-deps", "--no-build-isolation", "--config-settings=build-dir=build"
SCRIPT = "import carom; w = carom.load('scene.json'); w.advance(collisions=5000); print(w.state_hash)"


@pytest.fixture(scope="module")
def repository(outside):
    """The files of the checkout as they are now, committed or not."""
    folder = outside.folder / "repository"
    names = outside.run(
        "git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=outside.root
    )
    for name in filter(None, names.split("\0")):
        if (outside.root / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy2(outside.root / name, folder / name)
    git = "git", "-C", folder, "-c", "user.name=test", "-c", "user.email=test@example.invalid"
    outside.run(*git, "init", "--initial-branch=main")
    outside.run(*git, "add", "--all")
    outside.run(*git, "commit", "--no-gpg-sign", "--message=Test")
    (outside.folder / "tmp").mkdir()
    outside.environment |= {
        "TMPDIR": str(outside.folder / "tmp"),
        "CCACHE_BASEDIR": str(outside.folder),
        "CXX": os.environ.get("CXX", "c++"),  # As in build/, whose objects are then in the cache.
        "CMAKE_CXX_COMPILER_LAUNCHER": "ccache",
        "CMAKE_BUILD_PARALLEL_LEVEL": os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL", str(os.cpu_count())),
    }
    return folder


def fresh_environment(outside, name):
    """It holds NumPy, tqdm and nothing else."""
    folder = outside.folder / name
    outside.run(sys.executable, "-m", "venv", "--without-pip", folder)
    [packages] = folder.glob("lib/python*/site-packages")
    for module in numpy, tqdm:
        for path in Path(module.__file__).parents[1].glob(f"{module.__name__}*"):
            (packages / path.name).symlink_to(path)
    return folder, packages


def check_wheel(outside, wheel, name):
    environment, packages = fresh_environment(outside, name)
    outside.run(*PIP, "--python", environment / "bin/python", "install", "--no-index", wheel)
    assert outside.run(environment / "bin/python", "-c", SCRIPT).strip() == outside.state_hash
    assert outside.hash_from(environment / "bin/carom") == outside.state_hash
    [extension] = packages.glob("carom/_core*.so")
    assert outside.needs_only_the_runtime(extension)
    assert (packages / "carom/py.typed").exists() and (packages / "carom/_core.pyi").exists()
    for feature, advice in ("plot", "pip install matplotlib"), ("sweep(print, {})", "pip install pandas"):
        assert (
            advice
            in outside.attempt(environment / "bin/python", "-c", f"import carom; carom.{feature}").stderr
        )


def test_wheel(outside, repository):
    outside.run(*PIP, "wheel", *BUILD, "--wheel-dir", outside.dist, repository)
    [wheel] = outside.dist.glob("carom-*.whl")
    check_wheel(outside, wheel, "from-wheel")


def test_wheel_from_sdist(outside, repository):
    script = "import sys, scikit_build_core.build as backend; backend.build_sdist(sys.argv[1])"
    outside.run(sys.executable, "-c", script, outside.dist, cwd=repository)
    [sdist] = outside.dist.glob("carom-*.tar.gz")
    outside.run(*PIP, "wheel", *BUILD, "--wheel-dir", "rebuilt", sdist)
    [wheel] = (outside.folder / "rebuilt").glob("*.whl")
    check_wheel(outside, wheel, "from-sdist")


def test_pip_from_git(outside, repository):
    environment, packages = fresh_environment(outside, "from-git")
    outside.run(*PIP, "install", *BUILD, "--target", packages, f"git+{repository.as_uri()}")
    assert outside.run(environment / "bin/python", "-c", SCRIPT).strip() == outside.state_hash


def test_fetch_content(outside, repository):
    """Unoptimised, as a project with no build type is, and with flags that would break the engine."""
    without = [f"-DCMAKE_DISABLE_FIND_PACKAGE_{name}=ON" for name in ("CLI11", "PkgConfig", "SDL2")]
    program = outside.build_consumer(
        "fetcher",
        f"-DCAROM_URL={repository.as_uri()}",
        "-DCAROM_UNITY=ON",
        "-DCMAKE_CXX_FLAGS=-ffast-math -flto",
        *without,
    )
    assert outside.run(program).strip() == outside.state_hash
    assert outside.needs_only_the_runtime(program)
