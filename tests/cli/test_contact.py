"""Hits at one instant, heaps and their forces on the command line."""

import json
import math

from support import ROOT, CaromTest, ball, scene

REST = "--until", "rest"
SOFT = {"gravity": [0, -10], "restitution": 0.5, "wall_restitution": 0.5}
JAR = scene(ball(0.6, 0.7), ball(1.9, 0.8), ball(1.2, 2, mass=2), width=2.5, height=6) | SOFT
#: Each of its hits is on two walls at once.
CORNERS = scene(ball(1, 1, 1, 1), width=4, height=4)


def flat(values):
    return [number for value in values for number in (value if isinstance(value, list) else [value])]


class Cases(CaromTest):
    def check(self, case):
        report = self.report(
            self.write("in.json", case["scene"]), "--until", case["until"], "--save", "out.json"
        )
        balls = self.read_json("out.json")["balls"]
        found = {
            "positions": [one["position"] for one in balls],
            "velocities": [one.get("velocity", [0, 0]) for one in balls],
            "heights": sorted(one["position"][1] for one in balls),
        }
        for key, values in case["expect"].items():
            expected = flat(values)
            within = case["within"] * max(1, *map(abs, expected))
            for number, right in zip(flat(found[key]), expected, strict=True):
                self.assertLessEqual(abs(number - right), within, f"{key}: {found[key]}")
        self.assertLess(report["max_overlap"], 1e-9)
        # The report's `energy_added` is always 0, so the books must show that none was added.
        most = max(abs(report["energy_initial"]), abs(report["energy"]))
        self.assertLessEqual(abs(report["energy_drift"]), 1e-6 * most)
        self.assertLessEqual(report["energy"] - report["energy_initial"] - report["piston_work"], 1e-6 * most)
        self.assertEqual(report["stop_reason"], "rest" if case["until"] == "rest" else "time")
        if case["until"] == "rest":
            self.assertEqual(set(flat(found["velocities"])), {0})

    def test_every_row(self):
        cases = json.loads((ROOT / "tests/cases/contact.json").read_text())
        self.assertTrue(cases)
        for case in cases:
            with self.subTest(case["name"]):
                self.check(case)


class Forces(CaromTest):
    def test_those_of_a_jar_obey_statics(self):
        self.carom("run", self.write("in.json", JAR), *REST, "--forces", "forces.csv")
        rows = self.read_csv("forces.csv")
        # The top ball weighs 20, and lies 0.75 to the side of each of the others.
        rise = math.sqrt(1 - 0.75**2)
        expected = {
            ("ball", "0", "2", ""): (0.875, 0.5 + rise / 2, 0.75, rise, 10 / rise),
            ("wall", "0", "", "left"): (0, 0.5, -1, 0, 7.5 / rise),
            ("wall", "0", "", "bottom"): (0.5, 0, 0, -1, 20),
            ("ball", "1", "2", ""): (1.625, 0.5 + rise / 2, -0.75, rise, 10 / rise),
            ("wall", "1", "", "right"): (2.5, 0.5, 1, 0, 7.5 / rise),
            ("wall", "1", "", "bottom"): (2, 0, 0, -1, 20),
        }
        self.assertEqual(
            [(row["kind"], row["ball"], row["other"], row["wall"]) for row in rows], list(expected)
        )
        for row, numbers in zip(rows, expected.values(), strict=True):
            for column, number in zip(("x", "y", "normal_x", "normal_y", "force"), numbers, strict=True):
                self.assertAlmostEqual(float(row[column]), number, delta=1e-4 * max(1, number))

    def test_a_ball_in_flight_has_none(self):
        self.carom("run", self.write("in.json", JAR), "--until", 0, "--forces", "forces.csv")
        self.assertEqual(self.read("forces.csv"), "kind,ball,other,wall,x,y,normal_x,normal_y,force\n")

    def test_refusals(self):
        self.write("in.json", JAR)
        self.assert_refused("run cradle --forces a.csv", "--forces", "no gravity")
        self.assert_refused("run in.json --forces a.txt", "ends in .csv")
        self.assert_refused("run in.json --forces a.csv --events a.csv", "the same file")
        self.assertEqual(self.files(), ["in.json"])


class Stops(CaromTest):
    def test_a_count_ends_at_the_same_instant_however_it_is_sliced(self):
        self.write("in.json", CORNERS)
        for more in (
            [],
            ["--save", "a.json", "--checkpoint", 1e-6],
            ["--trajectory", "t.csv", "--every", 7],
            ["--measure", "all"],
        ):
            with self.subTest(more):
                report = self.report("in.json", "--collisions", 1001, *more)
                self.assertEqual((report["wall_collisions"], report["time"]), (1002, 2.5 + 3 * 500))

    def test_rest_waits_for_the_piston(self):
        piston = {"wall": "right", "position": 10, "end": 5, "speed": 2}
        self.write("in.json", scene(ball(1, 1)) | {"piston": piston})
        for more in [], ["--measure", "all"], ["--trajectory", "t.csv", "--every", 1]:
            report = self.report("in.json", *REST, *more)
            self.assertEqual((report["stop_reason"], report["time"]), ("rest", 2.5))
        self.assertEqual([row["time"] for row in self.read_csv("t.csv")], list("012"))

    def test_a_crush_is_a_jam(self):
        piston = {"wall": "right", "position": 3, "end": 0.5, "speed": 1}
        self.write("in.json", scene(ball(1, 1)) | {"piston": piston, "wall_restitution": 0})
        out, err = self.carom("run", "in.json", "--until", 5, "--json", status=3)
        self.assertIn("ball 0 has no room to move between immovable bodies; if the piston is crushing", err)
        self.assertAlmostEqual(json.loads(out)["time"], 2, delta=1e-3)
