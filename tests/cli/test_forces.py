"""Gravity, cloth and pockets on the command line."""

from support import CaromTest, ball, scene

REST = "--until", "rest"
DOWN = {"gravity": [0, -10]}
SOFT = {"restitution": 0.5, "wall_restitution": 0.5}
RADIUS = 0.03


def on_cloth(*balls, **cloth):
    return scene(*balls, width=4, height=2) | {"cloth": cloth}


def with_pocket(**cloth):
    balls = ball(1, 1, vx=-1, radius=RADIUS, species="8"), ball(2, 1, vx=0.5, radius=RADIUS)
    return on_cloth(*balls, **cloth) | {"pockets": [{"center": [0, 1], "radius": 0.1}]}


class Gravity(CaromTest):
    def test_potential_energy(self):
        self.write("in.json", scene(ball(1, 4, mass=2)) | DOWN)
        report = self.report("in.json", "--until", 0.5)
        self.assertEqual((report["energy"], report["potential_energy"]), (80, 55))
        self.assertRegex(self.carom("run", "in.json", "--until", 0.5)[0], r"Potential +55 ")

    def test_one_ball_comes_to_a_full_rest(self):
        report = self.report(self.write("in.json", scene(ball(1, 2.3)) | DOWN | SOFT), *REST)
        self.assertEqual((report["stop_reason"], report["notices"]), ("rest", []))
        # The fall takes 0.6, and the hops (1 + e) / (1 - e) times that in all.
        self.assertAlmostEqual(report["time"], 1.8, delta=1e-4)
        self.assertAlmostEqual(report["energy_lost"], 18)

    def test_elastic_balls_never_rest(self):
        self.write("in.json", scene(ball(1, 4)) | DOWN)
        self.assert_refused("run in.json --until rest", "never comes to rest", "elastic")
        fallen = self.report("in.json", *REST, "--boundary", "open")
        self.assertEqual(fallen["stop_reason"], "no_more_collisions")
        self.write("in.json", scene(ball(1, 0.5)) | DOWN)
        self.assertEqual(self.report("in.json", *REST)["stop_reason"], "rest")

    def test_an_elastic_pyramid_is_at_rest_if_the_walls_hold_it(self):
        pyramid = ball(0.5, 0.5), ball(1.5, 0.5), ball(1, 0.5 + 0.75**0.5)
        report = self.report(self.write("in.json", scene(*pyramid, width=2) | DOWN), *REST)
        self.assertEqual((report["stop_reason"], report["time"]), ("rest", 0))
        self.write("in.json", scene(*pyramid, width=3) | DOWN)
        self.assert_refused("run in.json --until rest", "never comes to rest", "elastic")

    def test_a_heap_comes_to_a_full_rest(self):
        balls = [ball(0.6 + i % 3 * 1.1 + i / 100, 1 + i // 3 * 1.2) for i in range(9)]
        self.write("in.json", scene(*balls, width=3.5) | DOWN | SOFT)
        report = self.report("in.json", *REST, "--save", "heap.json")
        self.assertEqual((report["stop_reason"], report["notices"]), ("rest", []))
        self.assertLess(report["time"], 30)
        self.assertEqual((report["energy"], report["energy_added"]), (report["potential_energy"], 0))
        self.assertLess(abs(report["energy_drift"]), 1e-11 * report["energy"])
        framed = self.report("in.json", *REST, "--trajectory", "t.csv", "--every", 1)
        self.assertEqual(framed["state_hash"], report["state_hash"])
        later = self.report("heap.json", "--until", 1e6)
        self.assertEqual((later["energy"], later["ball_collisions"]), (report["energy"], 0))


class Cloth(CaromTest):
    def test_a_ball_slides_rolls_and_rests(self):
        self.write("in.json", on_cloth(ball(0.5, 1, vx=1, radius=RADIUS)))
        rolling = self.report("in.json", "--until", 1)
        self.assertAlmostEqual(rolling["spin_energy"], 2 / 7 * rolling["energy"])
        self.assertRegex(self.carom("run", "in.json", "--until", 1)[0], r"\(0, 21, 0\)")
        report = self.report("in.json", *REST)
        self.assertEqual((report["stop_reason"], report["energy"]), ("rest", 0))
        self.assertAlmostEqual(report["time"], 2 / 7 / 1.962 + 5 / 7 / 0.0981)
        self.assertAlmostEqual(report["energy_lost"], 0.5)

    def test_without_friction_there_is_no_rest(self):
        moving = ball(1, 1, vx=1, radius=RADIUS)
        self.write("in.json", on_cloth(moving, sliding_friction=0, rolling_friction=0))
        self.assert_refused("run in.json --until rest", "never comes to rest", "no friction")
        self.write("in.json", on_cloth(moving, rolling_friction=0))
        # It rolls for ever, but the cushions take its speed, and the last and gentlest hit all of it.
        report = self.report("in.json", *REST)
        self.assertEqual((report["stop_reason"], report["energy"]), ("rest", 0))
        self.write("in.json", with_pocket(sliding_friction=0, rolling_friction=0))
        report = self.report("in.json", *REST)
        self.assertEqual((report["stop_reason"], report["pocketed"]), ("rest", [0, 1]))

    def test_every_output_tells_of_a_pocket(self):
        self.write("in.json", with_pocket())
        outputs = "--events", "log.csv", "--trajectory", "t.csv", "--every", 1
        report = self.report("in.json", *REST, *outputs, "--measure", "all")
        self.assertEqual((report["pocketed"], report["balls"], report["pressure"]), ([0], 1, None))
        self.assertEqual(report["state_hash"], self.report("in.json", *REST)["state_hash"])
        (row,) = self.read_csv("log.csv")
        self.assertEqual((row["kind"], row["ball"], row["other"]), ("pocket", "0", "0"))
        self.assertEqual([row["id"] for row in self.read_csv("t.csv")], list("010111"))
        self.assertRegex(self.carom("run", "in.json", *REST)[0], r'Pocketed +ball 0 \("8"\)')

    def test_a_csv_says_what_it_leaves_out(self):
        report = self.report(self.write("in.json", with_pocket()), "--until", 1, "--save", "a.csv")
        self.assertIn("record the cloth or the pockets", report["notices"][0])
        self.assertTrue(self.read("a.csv").startswith("id,x,y,vx,vy,radius,mass,color,species,spin_x,"))
