"""The `advance` that a world and a meter share."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from . import _core
from ._events import Events, Outcome
from ._progress import Progress

if TYPE_CHECKING:
    from ._files import TrajectoryWriter


@dataclass(slots=True)
class Request:
    until: float | None = None
    collisions: int | None = None
    events: bool = False
    sum_impulses: bool = False
    on_collisions: Callable[[Events], object] | None = None
    on_transitions: Callable[[Events], object] | None = None
    keep_going: Callable[[], bool] | None = None
    threads: int | None = None
    trajectory: _core.TrajectoryWriter | None = None
    every: float | None = None
    on_pulse: Callable[[], None] | None = None  #: Called ten times a second.


class Advancing:
    _world: _core.World

    def _advance(self, request: Request) -> Outcome:
        return self._world.advance(request)

    def advance(
        self,
        until: float | None = None,
        collisions: int | None = None,
        *,
        events: bool = False,
        progress: bool = False,
        threads: int | None = None,
        sum_impulses: bool = False,
        on_collisions: Callable[[Events], object] | None = None,
        on_transitions: Callable[[Events], object] | None = None,
        keep_going: Callable[[], bool] | None = None,
        trajectory: TrajectoryWriter | None = None,
        every: float | None = None,
    ) -> Outcome:
        """Runs to the absolute time `until`, or for so many `collisions`, whichever comes first.

        Collisions that are resolved together are never parted, so the last of them may exceed the count.

        Other threads run meanwhile. After Ctrl-C the world is whole, and can go on. A large world uses
        all cores, or at most `threads`, with the same result.

        `events` keeps every collision and transition in the outcome, and `progress` shows a line on
        standard error. `on_collisions` and `on_transitions` get them in batches instead. `keep_going` is
        asked about once a millisecond, and ends the run by giving False. The callbacks may read the world
        but not change it.

        `trajectory` gets a frame at the multiples of the time `every`, and its first frame at the start.
        """
        request = Request(
            until, collisions, events, sum_impulses, on_collisions, on_transitions, keep_going, threads
        )
        if (trajectory is None) != (every is None):
            raise _core.Error("give both a trajectory and `every`, the time between its frames")
        if trajectory is not None:
            request.trajectory, request.every = trajectory._open(), every
        if not progress:
            return self._advance(request)

        world = self._world
        start, before = world.time(), world.collisions()

        def state() -> tuple[float, str]:
            time, count = world.time(), world.collisions() - before
            by_time = (time - start) / (until - start) if until is not None and time > start else 0
            return max(
                by_time, count / (collisions or float("inf"))
            ), f"time {time:.5g}, {count:,} collisions"

        line = Progress(*state())
        request.on_pulse = lambda: line.show(*state())
        try:
            return self._advance(request)
        finally:
            line.finish(*state())
