"""What a table and its balls look like at one moment. docs/files.md describes each field."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.float64]
#: Goes in as any sequence or array of numbers, and comes out as a tuple.
Vector: TypeAlias = Sequence[float] | NDArray[Any]
Boundary: TypeAlias = Literal["walls", "periodic", "open"]
Wall: TypeAlias = Literal["left", "right", "bottom", "top"]


class BallHandle(NamedTuple):
    """Refers to one ball of one world. Once the ball is gone, using the handle raises `Error`."""

    id: int
    generation: int


class ObstacleHandle(NamedTuple):
    """The same for an obstacle."""

    id: int
    generation: int


@dataclass(frozen=True, slots=True)
class Table:
    """The rectangle from (0, 0) to (width, height), with y pointing up."""

    width: float = 1
    height: float = 1
    boundary: Boundary = "walls"


@dataclass(slots=True)
class Ball:
    """Units are yours, as long as they agree. A radius of 0 makes a point, which meets no other point."""

    position: Vector = (0, 0)
    velocity: Vector = (0, 0)
    radius: float = 0
    mass: float = 1
    fixed: bool = False
    color: str | None = None  #: "#d33", "#dd3333" or a CSS name.
    species: str = ""
    restitution: float | None = None  #: In the place of the scene's.
    spin: Vector = (0, 0, 0)  #: In rad/s. Only on cloth.

    def __setstate__(self, state: tuple[None, dict[str, Any]]) -> None:
        """A field that is newer than the pickle gets its default."""
        Ball.__init__(self, **state[1])


@dataclass(frozen=True, slots=True)
class Segment:
    """A wall of no thickness, solid on both sides and at its end points."""

    from_: Vector
    to: Vector


@dataclass(frozen=True, slots=True)
class Circle:
    """A solid disc."""

    center: Vector
    radius: float


@dataclass(frozen=True, slots=True)
class Polygon:
    """A closed outline. Balls may be outside it or inside."""

    points: Sequence[Vector] | NDArray[Any]


@dataclass(frozen=True, slots=True)
class Obstacle:
    """A body that never moves."""

    shape: Segment | Circle | Polygon
    restitution: float | None = None  #: In the place of the scene's `wall_restitution`.
    color: str | None = None


@dataclass(frozen=True, slots=True)
class Piston:
    """A wall that slides at a steady speed from `position` to `end`, and stays there."""

    wall: Wall = "right"
    position: float = 0
    end: float = 0
    speed: float = 0


@dataclass(frozen=True, slots=True)
class Cloth:
    """Makes the balls solid spheres that slide, roll and spin. Units are then SI."""

    sliding_friction: float = 0.2
    rolling_friction: float = 0.01
    spin_deceleration: float = 10
    ball_friction: float = 0
    cushion_friction: float = 0
    cushion_height: float = 0


@dataclass(frozen=True, slots=True)
class Pocket:
    """A hole in the cloth. A ball whose centre comes over it leaves the world."""

    center: Vector
    radius: float


@dataclass(slots=True)
class Scene:
    """A description that you can edit. `World(scene)` checks it and sets it in motion."""

    table: Table = Table()
    balls: list[Ball] = field(default_factory=list)
    obstacles: list[Obstacle] = field(default_factory=list)
    restitution: float = 1
    wall_restitution: float = 1
    piston: Piston | None = None
    gravity: Vector = (0, 0)
    cloth: Cloth | None = None
    pockets: list[Pocket] = field(default_factory=list)
    time: float = 0
    #: Opaque: what a world needs to go on bit for bit. It is ignored once the scene has been edited.
    resume: object = field(default=None, repr=False, compare=False)

    def __setstate__(self, state: tuple[None, dict[str, Any]]) -> None:
        Scene.__init__(self, **state[1])
        if isinstance(self.resume, tuple) and len(self.resume) == 14:  # Of 0.1.0, with no lasting contacts.
            self.resume += ([],)


@dataclass(frozen=True, slots=True)
class Problem:
    """One reason why a scene cannot run. `balls` and `obstacle` are indices into its lists."""

    kind: Literal["value", "overlap", "off_table"]
    balls: list[int]
    message: str
    obstacle: int | None
