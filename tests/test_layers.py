"""Who may use whom: the order of the layers in src/, front ends on the public API, and no friend classes."""

from __future__ import annotations

import os
import re
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]

#: In order, each with the headers of include/carom that only it and later layers may include. The other
#: public headers hold the types that all layers share.
LAYERS = {
    "base": [],
    "physics": [],
    "engine": [],
    "validate": [],
    "world": [],
    "measure": ["measure"],
    "scene": ["generate"],
    "pool": ["pool"],
    "presets": ["presets"],
    "formats": ["atomic_file", "event_log", "files", "text", "trajectory"],
    "render": ["camera", "picture", "plot", "carom"],
}
ACCELERATORS = ("src/engine/simd/", "src/engine/parallel/")
INCLUDE = re.compile(r'\s*#\s*include\s*["<]([^">]+)')
#: A friend may only be an operator.
FRIEND = re.compile(r"^[^/]*\bfriend\b(?!.*\boperator\b)")


def layer_of(file: str) -> str:
    parts = file.split("/")
    if parts[0] == "src":
        return parts[1]
    return next((layer for layer, headers in LAYERS.items() if Path(parts[2]).stem in headers), "base")


def objection(file: str, header: str) -> str | None:
    """Both are paths from the root."""
    if header.startswith("src/") and not file.startswith("src/"):
        return "which is private; use include/carom"
    if not file.startswith(("src/", "include/")):
        return None
    if not header.startswith(("src/", "include/")):
        return "which is no part of the library"
    if header.startswith(ACCELERATORS) and not file.startswith((*ACCELERATORS, "src/engine/accelerators.")):
        return "an accelerator; go through engine/accelerators.hpp"
    order, own, other = list(LAYERS), layer_of(file), layer_of(header)
    if not {own, other} <= set(order):
        return "but a folder of src/ is missing from LAYERS in tests/test_layers.py"
    if order.index(other) > order.index(own):
        return f"but {other} comes after {own}"
    return None


def violations(root: Path) -> list[str]:
    found = []
    for folder in "include", "src", "apps", "bindings", "examples":
        for path in sorted((root / folder).rglob("*.[ch]pp")):
            file = path.relative_to(root).as_posix()
            for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
                if FRIEND.match(line):
                    found.append(f"{file}:{number} has a friend; give the class a method instead")
                if not (match := INCLUDE.match(line)):
                    continue
                places = [base / match[1] for base in (path.parent, root / "include", root / "src")]
                header = next((os.path.relpath(place, root) for place in places if place.is_file()), None)
                if header and (reason := objection(file, header)):
                    found.append(f"{file}:{number} includes {header}, {reason}")
    return found


class Layers(unittest.TestCase):
    def test_the_project_keeps_them(self) -> None:
        self.assertEqual("\n".join(violations(ROOT)), "")

    def test_each_kind_of_breach_is_found(self) -> None:
        headers = "src/world/a.hpp", "src/engine/simd/a.hpp", "include/carom/pool/a.hpp", "apps/a.hpp"
        for file, included, reason in [
            ("apps/cli/b.cpp", '"world/a.hpp"', "private"),
            ("bindings/b.cpp", '"../src/world/a.hpp"', "private"),
            ("include/carom/b.hpp", "<world/a.hpp>", "private"),
            ("src/engine/b.cpp", '"world/a.hpp"', "world comes after engine"),
            ("src/scene/b.cpp", '"carom/pool/a.hpp"', "pool comes after scene"),
            ("src/engine/b.cpp", '"simd/a.hpp"', "an accelerator"),
            ("src/render/b.cpp", '"../../apps/a.hpp"', "no part of the library"),
            ("src/new/b.cpp", '"world/a.hpp"', "missing from LAYERS"),
        ]:
            with self.subTest(file=file, included=included), tempfile.TemporaryDirectory() as folder:
                for name in (*headers, file):
                    Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
                    Path(folder, name).write_text(f"#include {included}\n" if name == file else "")
                self.assertRegex("\n".join(violations(Path(folder))), rf"^{file}:1 .*{reason}.*$")

    def test_only_operators_are_friends(self) -> None:
        lines = [
            "  friend class Tile;",
            "  template <class T> friend struct Access;",
            "  friend Tile;",
            "  friend bool operator==(Ball, Ball) = default;",
            "  // No friend class.",
        ]
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "src/engine").mkdir(parents=True)
            Path(folder, "src/engine/a.hpp").write_text("\n".join(lines))
            places = [found.split()[0] for found in violations(Path(folder))]
        self.assertEqual(places, [f"src/engine/a.hpp:{number}" for number in (1, 2, 3)])


if __name__ == "__main__":
    unittest.main()
