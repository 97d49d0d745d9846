"""What the tests of pictures, video and the window share. ffmpeg is the reader of every format."""

import json
import os
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

CAROM = os.environ["CAROM"]
PATIENCE = 60  # seconds; only a failure takes this long

RED, GREEN, BLUE = (255, 0, 0), (0, 255, 0), (0, 0, 255)
OBSTACLE = (0x85, 0x94, 0xB0)
DARK_TABLE, LIGHT_TABLE = (0x17, 0x1E, 0x2B), (0xF3, 0xF5, 0xF9)


def ball(x, y, radius, color=None, velocity=(0, 0), **more):
    if color:
        more["color"] = "#" + bytes(color).hex()
    return {"position": [x, y], "velocity": velocity, "radius": radius, **more}


def scene(*balls, boundary="walls", width=20, height=10, **more):
    return {"table": {"width": width, "height": height, "boundary": boundary}, "balls": balls, **more}


def obstacle(kind, color=None, **shape):
    return {"type": kind, **shape, **({"color": "#" + bytes(color).hex()} if color else {})}


def segment(start, end, color=None):
    return obstacle("segment", color, **{"from": start, "to": end})


def jam():
    return scene(ball(1, 1, 1, velocity=(1, 0)), ball(3, 1, 1), width=4, height=4)


def wait_for(condition, what):
    """Gives the condition's first true value."""
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise AssertionError(f"waited in vain for {what}")
        time.sleep(0.01)
    return value


def distance(a, b):
    return max(abs(x - y) for x, y in zip(a, b, strict=True))


class Image:
    """Rows of pixels, each as the bytes blue, green, red and one unused."""

    def __init__(self, width, height, data):
        self.width, self.height, self.data = width, height, bytearray(data)
        self.data[3::4] = b"\1" * (width * height)

    def __getitem__(self, place):
        start = 4 * (int(place[1]) * self.width + int(place[0]))
        return tuple(self.data[start : start + 3][::-1])

    def count(self, color):
        return self.data.count(bytes([*color[::-1], 1]))

    def box(self, color):
        """The left, top, right and bottom of all pixels of exactly this colour, or None."""
        pixel, stride = bytes([*color[::-1], 1]), 4 * self.width
        rows = [(y, self.data[y * stride : (y + 1) * stride]) for y in range(self.height)]
        found = [(row.find(pixel) // 4, row.rfind(pixel) // 4, y) for y, row in rows if pixel in row]
        if not found:
            return None
        return min(f[0] for f in found), found[0][2], max(f[1] for f in found) + 1, found[-1][2] + 1

    def center(self, color):
        box = self.box(color)
        return box and ((box[0] + box[2]) / 2, (box[1] + box[3]) / 2)

    def table(self, color=DARK_TABLE, width=20):
        """A function from a place on the table to its pixel."""
        left, _, right, bottom = self.box(color)
        scale = (right - left) / width
        return lambda x, y: (left + x * scale, bottom - y * scale)


def probe(path):
    command = ["ffprobe", "-v", "error", "-count_frames", "-show_streams", "-show_format", "-of", "json"]
    found = json.loads(subprocess.run([*command, f"file:{path}"], capture_output=True, check=True).stdout)
    return {**found["streams"][0], **found["format"]}


def read_frames(path):
    command = [
        "ffmpeg",
        "-v",
        "error",
        "-i",
        f"file:{path}",
        "-vsync",
        "0",
        "-c:v",
        "bmp",
        "-pix_fmt",
        "bgra",
    ]
    data = subprocess.run(
        [*command, "-vf", "vflip", "-f", "image2pipe", "-"], capture_output=True, check=True
    ).stdout
    size, start, width, height = (int.from_bytes(data[at : at + 4], "little") for at in (2, 10, 18, 22))
    return [Image(width, height, data[at + start : at + size]) for at in range(0, len(data), size)]


class CaromTest(unittest.TestCase):
    """Each test has an empty working directory."""

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def files(self):
        return sorted(path.name for path in self.folder.iterdir())

    def carom(self, *arguments, status=0, given=None, program=CAROM, **options):
        """`given` is a scene for standard input."""
        done = subprocess.run(
            [program, *map(str, arguments)],
            input=json.dumps(given),
            cwd=self.folder,
            capture_output=True,
            text=True,
            timeout=PATIENCE,
            check=False,
            **options,
        )
        self.assertEqual(done.returncode, status, done.stderr)
        return done

    def render(self, given, *options, name="out.png"):
        self.carom("render", "-", "-o", name, *options, given=given)
        return read_frames(self.folder / name)

    def assert_near(self, a, b, tolerance):
        self.assertLessEqual(distance(a, b), tolerance, f"{a} is not {b}")
