"""The examples of the help and of docs/command-line.md work as printed."""

import os
import re
import subprocess

from support import CAROM, PATIENCE, ROOT, CaromTest

MANUAL = (ROOT / "docs/command-line.md").read_text()


def steady_lines(text):
    return [line for line in text.splitlines() if "Run time" not in line]


class Examples(CaromTest):
    def shell(self, script):
        done = subprocess.run(
            ["bash", "-e", "-o", "pipefail", "-c", script],
            cwd=self.folder,
            env=os.environ | {"PATH": f"{CAROM.parent}:{os.environ['PATH']}"},
            capture_output=True,
            encoding="utf-8",
            timeout=PATIENCE,
            check=False,
        )
        self.assertEqual(done.returncode, 0, script + done.stderr)
        return done.stdout

    def test_help(self):
        for command in "run", "shot", "new", "presets":
            examples = re.findall(r"^  (carom .*)", self.carom(command, "--help")[0], re.MULTILINE)
            self.assertTrue(examples)
            self.shell("\n".join(examples))

    def test_manual(self):
        """A `text` block shows the output of the `sh` block before it."""
        blocks = re.findall(r"^```(sh|text)\n(.*?)^```", MANUAL, re.MULTILINE | re.DOTALL)
        self.assertTrue(blocks)
        output = ""
        for language, body in blocks:
            if language == "sh":
                output = self.shell(body)
            else:
                self.assertEqual(steady_lines(output), steady_lines(body))

    def test_manual_is_complete(self):
        for field in self.report("cradle"):
            self.assertIn(f"`{field}`", MANUAL)

    def test_manual_names_only_options_that_exist(self) -> None:
        helps = self.carom("run", "--help")[0] + self.carom("new", "--help")[0] + "--version"
        for option in re.findall(r"--[a-z][a-z-]+", MANUAL):
            self.assertIn(option, helps)
