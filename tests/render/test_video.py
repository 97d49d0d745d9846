"""carom render to GIF and MP4, checked by ffprobe and by pixel."""

import os
import pty
import select
import shutil
import signal
import subprocess
import unittest

from pixels import (
    CAROM,
    DARK_TABLE,
    GREEN,
    OBSTACLE,
    PATIENCE,
    RED,
    CaromTest,
    ball,
    jam,
    probe,
    scene,
    segment,
    wait_for,
)

MOVING = scene(ball(2, 5, 1, RED, (4, 0)))
SMALL = ["--size", "160x100"]


class Video(CaromTest):
    def test_a_gif_shows_each_frame_at_its_time_in_true_colours(self):
        options = ["--from", 1, "--until", 3, "--speed", 2, "--fps", 10, "--size", "321x201", "--no-caption"]
        frames = self.render(MOVING, *options, name="out.gif")
        found = probe(self.folder / "out.gif")
        self.assertEqual([found[key] for key in ("codec_name", "width", "height")], ["gif", 321, 201])
        self.assertEqual((len(frames), float(found["duration"])), (10, 1))
        at = self.render(MOVING, *options)[0].table()
        for number, image in enumerate(frames):
            self.assert_near(image.center(RED), at(6 + 0.8 * number, 5), 1)

    def test_a_gif_has_the_colours_of_obstacles_and_a_piston_that_moves(self):
        piston = {"wall": "right", "position": 20, "end": 10, "speed": 4}
        given = scene(obstacles=[segment((2, 2), (2, 8), GREEN)], piston=piston)
        look = ["--size", 640, "--no-caption"]
        frames = self.render(given, "--until", 2, "--fps", 1, *look, name="out.gif")
        at = self.render(given, *look)[0].table()
        for image, x in zip(frames, (20, 16), strict=True):
            self.assertEqual(image[at(2, 5)], GREEN)
            self.assertAlmostEqual(image.box(OBSTACLE)[0], at(x, 0)[0], delta=1)

    def test_an_mp4_of_an_odd_size_is_made_even_and_plays_anywhere(self):
        done = self.carom(
            "render", "-", "--until", 1, "--fps", 20, "--size", "321x201", "-o", "a.mp4", given=MOVING
        )
        self.assertIn("322x202", done.stderr)
        found = probe(self.folder / "a.mp4")
        keys = ("codec_name", "pix_fmt", "width", "height", "r_frame_rate", "nb_read_frames", "duration")
        self.assertEqual(
            [found[key] for key in keys], ["h264", "yuv420p", 322, 202, "20/1", "20", "1.000000"]
        )

    def test_an_mp4_shows_what_a_picture_does(self):
        [picture] = self.render(MOVING, "--until", 0.5, *SMALL)
        image = self.render(MOVING, "--until", 1, "--fps", 10, *SMALL, name="out.mp4")[5]
        self.assert_near(image[picture.center(RED)], RED, 12)
        self.assert_near(image[picture.table()(15, 5)], DARK_TABLE, 4)

    def test_the_default_speed_gives_a_length_to_watch(self):
        for until, frames in ((0, 1), (1e-6, 20), (3, 6), (1e4, 20)):
            self.carom("render", "-", "--until", until, "--fps", 2, *SMALL, "-o", "a.gif", given=MOVING)
            self.assertEqual(int(probe(self.folder / "a.gif")["nb_read_frames"]), frames, until)

    def test_a_name_is_only_a_name(self):
        names = ["-y.gif", "a 'b' \"c\".mp4", "$(touch x);`touch y`.gif", "pipe:1%03d.MP4", "-球.png"]
        for name in names:
            self.carom("render", "cradle", "--until", 1, "--fps", 3, *SMALL, "-o", name)
            self.assertRegex((self.folder / name).read_bytes(), rb"(?s)^(GIF89a|....ftyp|.PNG)")
        self.assertEqual(self.files(), sorted(names))

    def test_a_missing_or_failing_ffmpeg_spares_the_earlier_file(self):
        (self.folder / "a.gif").write_text("earlier")
        arguments = ["render", "cradle", "-o", "a.gif"]
        env = {**os.environ, "PATH": str(self.folder)}
        self.assertIn("apt install ffmpeg", self.carom(*arguments, env=env, status=1).stderr)
        self.carom("render", "cradle", "-o", "a.png", env=env)
        for script, words in (
            ("echo No encoder >&2; exit 1", "No encoder"),
            ("exit 0", "stopped reading"),
            ("/bin/cat >/dev/null; exit 7", "exit status 7"),
            ("/bin/cat >/dev/null; echo No space >&2", "No space"),
        ):
            (self.folder / "ffmpeg").write_text(f"#!/bin/sh\n{script}\n")
            (self.folder / "ffmpeg").chmod(0o755)
            self.assertIn(words, self.carom(*arguments, *SMALL, env=env, status=1).stderr)
        self.assertEqual(self.files(), ["a.gif", "a.png", "ffmpeg"])
        self.assertEqual((self.folder / "a.gif").read_text(), "earlier")

    def test_an_ffmpeg_without_the_encoder_is_named_as_the_cause(self):
        real = shutil.which("ffmpeg")
        (self.folder / "ffmpeg").write_text(
            f"""#!/bin/sh
            case "$*" in
              *-encoders*) {real} "$@" | {shutil.which("grep")} -v ' libx264 ' ;;
              *"-c:v libx264"*) echo "Unrecognized option 'preset'." >&2; exit 1 ;;
              *) exec {real} "$@" ;;
            esac"""
        )
        (self.folder / "ffmpeg").chmod(0o755)
        env = {**os.environ, "PATH": str(self.folder)}
        arguments = ["render", "cradle", "--until", 1, "--fps", 3, *SMALL, "-o"]
        said = self.carom(*arguments, "a.mp4", env=env, status=1).stderr
        self.assertRegex(said, r"(?s)a\.mp4: this ffmpeg lacks the encoder libx264.*write \.gif")
        self.carom(*arguments, "a.gif", env=env)
        self.assertEqual(self.files(), ["a.gif", "ffmpeg"])

    def test_a_jam_ends_the_video(self):
        self.carom("render", "-", "--until", 5, *SMALL, "-o", "a.gif", given=jam(), status=3)
        self.assertEqual(probe(self.folder / "a.gif")["nb_read_frames"], "1")

    def test_frames_stream_with_a_progress_bar_and_ctrl_c_keeps_them(self):
        for name in ("a.gif", "a.mp4"):
            screen, terminal = pty.openpty()
            self.addCleanup(os.close, screen)
            self.addCleanup(os.close, terminal)
            process = subprocess.Popen(
                [CAROM, "render", "mixed", "--until", "1e5", "--speed", "1", *SMALL, "-o", name],
                cwd=self.folder,
                stdout=subprocess.DEVNULL,
                stderr=terminal,
                env={**os.environ, "TERM": "xterm"},
                start_new_session=True,
            )
            self.addCleanup(process.kill)
            wait_for(
                lambda s=screen: select.select([s], [], [], 0)[0] and b"frame" in os.read(s, 999), "the bar"
            )
            # An ffmpeg that gathered the frames would write nothing before the last.
            wait_for(
                lambda: any(p.stat().st_size > 1000 for p in self.folder.iterdir()), "frames on the disk"
            )
            os.killpg(process.pid, signal.SIGINT)
            self.assertEqual(process.wait(PATIENCE), 130)
            self.assertEqual(self.files(), [name])
            self.assertGreater(int(probe(self.folder / name)["nb_read_frames"]), 10)
            (self.folder / name).unlink()


if __name__ == "__main__":
    unittest.main()
