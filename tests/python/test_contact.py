"""Hits at one instant, and heaps."""

import pickle
from pathlib import Path

import carom
import numpy as np
import pytest

TESTS = Path(__file__).resolve().parents[1]
POUR = TESTS / "cases/pour-200.json"


def two_at_once():
    world = carom.World(table=carom.Table(10, 10, "open"))
    world.add_arrays([(-3, 0), (0, 0.5), (0, -0.5)], [(1, 0), (0, 0), (0, 0)], radii=0.5)
    return world


def test_collisions_of_one_instant_are_never_parted():
    assert two_at_once().advance(collisions=1).ball_collisions == 2
    world = two_at_once()
    first, second = world.next_collision(), world.next_collision()
    assert ({first.other, second.other}, first.time) == ({1, 2}, second.time)
    assert [first.impulse, second.impulse] == pytest.approx([2 * 3**0.5 / 5] * 2)
    assert world.next_collision() is None


def test_the_forces_of_a_column():
    world = carom.World(table=carom.Table(10, 5), gravity=(0, -10), restitution=0.5, wall_restitution=0.5)
    world.add_arrays([(5, 0.7), (5, 2)], radii=0.5, masses=[1, 2])
    assert len(world.contact_forces) == 0
    assert world.advance(collisions=10**6).stop_reason == "rest"
    forces = world.contact_forces
    assert forces[["kind", "ball", "other", "wall"]].tolist() == [
        ("ball", 0, 1, ""),
        ("wall", 0, -1, "bottom"),
    ]
    numbers = forces[["x", "y", "normal_x", "normal_y", "force"]].tolist()
    assert np.allclose(numbers, [(5, 1, 0, 1, 20), (5, 0, 0, -1, 30)], atol=1e-4)


def test_a_heap_goes_on_from_a_pickle_and_from_a_scene(native):
    world = carom.load(POUR)
    world.advance(until=3.01)
    assert len(world.contact_forces) > 0
    report = native(f"run {POUR} --until 3.5 --json")
    for each in pickle.loads(pickle.dumps(world)), carom.World(pickle.loads(pickle.dumps(world.scene()))):
        each.advance(until=3.5)
        assert each.state_hash == report["state_hash"]


def test_pickles_from_before_lasting_contact_open():
    """The sample stands for files that users hold. Never rewrite it."""
    with pytest.warns(carom.Notice, match="physics revision 1"):
        world, scene, outcome = pickle.loads((TESTS / "python/samples/version-1-heap.pickle").read_bytes())
    assert (outcome.ball_collisions, outcome.wall_collisions) == (1053, 2449)
    assert carom.resumes_exactly(scene)
    for each in world, carom.World(scene):
        assert (each.state_hash, each.energy_added) == ("8c2db353b488a6c1", 6.6718556256954935)
