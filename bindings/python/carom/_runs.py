"""One run of a sweep: what is sent to a worker, and what comes back."""

from __future__ import annotations

import functools
import json
import os
import pickle
import traceback
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from ._core import Error, physics_revision
from ._files import on_file
from ._fingerprint import digest, fingerprint
from ._measure import Estimate


@dataclass(frozen=True, slots=True)
class Result:
    values: dict[str, Any] = field(default_factory=dict)
    error: str | None = None
    traceback: str = ""
    files: dict[str, str] = field(default_factory=dict)  #: The digest of each scene file that the run loaded.


def file_digest(name: str) -> str | None:
    return digest(Path(name).read_bytes()) if os.path.isfile(name) else None


def failure(error: BaseException) -> Result:
    return Result(
        error=f"{type(error).__name__}: {error}", traceback="".join(traceback.format_exception(error))
    )


def _plain(value: object) -> object:
    if isinstance(value, (np.generic, np.ndarray)):
        return value.tolist()
    raise TypeError(
        f"a sweep stores numbers, strings, None, and lists of them, but not a {type(value).__name__}"
    )


def to_json(value: object, sort_keys: bool = False) -> str:
    return json.dumps(value, default=_plain, sort_keys=sort_keys)


def pack(function: Callable[..., object]) -> bytes:
    """cloudpickle can send a lambda or a notebook's function too, where pickle sends only a name."""
    try:
        import cloudpickle as pickler
    except ModuleNotFoundError:
        pickler = pickle
    try:
        return bytes(pickler.dumps(function))
    except (pickle.PicklingError, AttributeError, TypeError) as error:
        advice = "; pip install cloudpickle may help" if pickler is pickle else ""
        raise Error(f"the function cannot be sent to another process: {error}{advice}") from error


def _columns(returned: object, parameters: Mapping[str, object]) -> dict[str, Any]:
    columns: dict[str, object] = {}
    for name, value in returned.items() if isinstance(returned, Mapping) else [("result", returned)]:
        new = (
            {name: value.value, f"{name}_error": value.error}
            if isinstance(value, Estimate)
            else {name: value}
        )
        if taken := new.keys() & {"error", *parameters, *columns}:
            raise Error(f"the table already has a column {taken.pop()!r}; give that result another name")
        columns |= new
    # As the store would give them back, so that a resumed sweep equals a fresh one.
    return dict(json.loads(to_json(columns)))


@functools.lru_cache(maxsize=1)
def _check_imports(function: bytes, imported: str) -> None:
    """A worker imports the user's modules for itself, and a file may have been edited in the meantime."""
    here = fingerprint(pickle.loads(function)).imported
    for name, content in json.loads(imported).items():
        if here.get(name, content) != content:
            raise Error(
                f"the worker's {name} differs from the caller's. If its module was edited, reload it "
                "or restart Python, and restart a cluster's workers. "
                "If it is set as the program runs, make it a parameter"
            )


def execute(parameters: bytes, function: bytes, revision: int, imported: str | None) -> Result:
    """Runs on the worker. Bytes pass through Dask as they are, where a tuple might be taken for a task.

    `imported` is that of the caller's fingerprint, as JSON, or None if no run is stored.
    """
    files: dict[str, str | None] = {}

    def note(name: str, saved: bool) -> None:
        if saved:  # What the run writes, such as its own checkpoint, is not its input.
            files[name] = None
        elif imported is not None and name not in files:
            files[name] = file_digest(name)

    listening = on_file.set(note)
    try:
        if revision != physics_revision:
            raise Error(
                f"this worker has physics revision {physics_revision}, not {revision}; install one carom"
            )
        if imported is not None:
            _check_imports(function, imported)
        arguments = pickle.loads(parameters)
        values = _columns(pickle.loads(function)(**arguments), arguments)
        return Result(values, files={name: content for name, content in files.items() if content})
    except (Exception, SystemExit) as error:
        return failure(error)
    finally:
        on_file.reset(listening)
