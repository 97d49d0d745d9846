"""Many independent runs, on this machine or a cluster. docs/sweeps.md is the manual."""

from __future__ import annotations

import contextlib
import functools
import inspect
import itertools
import os
import pickle
import warnings
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from . import _runs, _workers
from ._core import Error, physics_revision
from ._fingerprint import fingerprint
from ._progress import Progress
from ._store import Store
from ._world import Notice

if TYPE_CHECKING:
    import distributed
    import pandas


def _expand(grid: Mapping[str, object], seeds: int | Iterable[int] | None) -> list[dict[str, Any]]:
    if "error" in grid or (seeds is not None and "seed" in grid):
        raise Error("the table has its own columns error and seed; give the parameter another name")
    if seeds is not None:
        grid = {**grid, "seed": seeds if isinstance(seeds, Iterable) else range(1, seeds + 1)}
    axes = []
    for name, given in grid.items():
        several = isinstance(given, Iterable) and not isinstance(given, (str, Mapping))
        values = list(given) if several else [given]  # type: ignore[call-overload]
        try:
            distinct = {_runs.to_json(value, sort_keys=True) for value in values}
        except TypeError as error:
            raise TypeError(f"{name}: {error}") from None
        if not values or len(distinct) < len(values):
            raise Error(f"{name} has {'a value twice' if values else 'no values'}")
        axes.append([value.item() if isinstance(value, np.generic) else value for value in values])
    return [dict(zip(grid, values, strict=True)) for values in itertools.product(*axes)]


def _check_call(function: Callable[..., object], parameters: Mapping[str, object]) -> None:
    try:
        inspect.signature(function).bind(**parameters)
    except TypeError as error:
        raise TypeError(f"the function cannot be called with {', '.join(parameters)}: {error}") from None


def sweep(
    function: Callable[..., object],
    grid: Mapping[str, object],
    *,
    seeds: int | Iterable[int] | None = None,
    store: str | os.PathLike[str] | None = None,
    reuse_old: bool = False,
    workers: int | None = None,
    client: distributed.Client | None = None,
    progress: bool = True,
) -> pandas.DataFrame:
    """Calls `function(**parameters, seed=seed)` for every combination, and gives a table with a row for each.

    `grid` has a list of values, or one value, for each parameter. `seeds=3` means 1, 2 and 3. The function
    gives a dict of results, which become columns. A run that fails has its cause in the column `error`.

    Each finished run goes at once into the folder `store`, and a later sweep does only those that are not
    there. Runs of another version of the function stay in the store, and are used only with `reuse_old`.
    The runs go to `workers` local processes, by default one a core, or to the Dask `client`.
    """
    try:
        import pandas
    except ModuleNotFoundError as error:
        raise ImportError("carom.sweep needs pandas: pip install pandas cloudpickle") from error
    if workers is not None and (workers < 1 or client is not None):
        raise Error("workers is the number of local processes: give 1 or more, or a client instead")
    runs = _expand(grid, seeds)
    _check_call(function, runs[0])
    packed = _runs.pack(function)
    folder = imported = None
    if store is not None:
        version = fingerprint(function)
        folder, imported = Store(Path(store), function, version.parts), _runs.to_json(version.imported)
    task = functools.partial(_runs.execute, function=packed, revision=physics_revision, imported=imported)

    results = {}
    for index, run in enumerate(runs):
        if folder and (stored := folder.load(run, reuse_old)):
            results[index] = stored
    if folder and folder.changes:
        warnings.warn(
            f"{store} has runs of another version of the function, with changes in: "
            f"{', '.join(sorted(folder.changes))}. They stay there, and are done anew; "
            "reuse_old=True would use them instead",
            Notice,
            stacklevel=2,
        )
    pending = [index for index in range(len(runs)) if index not in results]
    messages = [pickle.dumps(runs[index]) for index in pending]
    if client is None:
        ending = _workers.on_processes(task, messages, workers or _workers.usable_cores())
    else:
        ending = _workers.on_dask(task, messages, client)

    failed: list[int] = []
    skipped = len(results)

    def state() -> tuple[float, str]:
        text = f"{len(results)} of {len(runs)} runs"
        text += f", {skipped} from the store" * bool(skipped) + f", {len(failed)} failed" * bool(failed)
        return (len(results) - skipped) / len(pending) if pending else 1, text

    with contextlib.ExitStack() as stack:
        if progress:
            line = Progress(*state())
            stack.callback(lambda: line.finish(*state()))
        for position, result in stack.enter_context(contextlib.closing(ending)):
            index = pending[position]
            if folder:
                folder.keep(runs[index], result)
            results[index] = result
            if result.error is not None:
                failed.append(index)
            if progress and len(results) < len(runs):
                line.show(*state())

    if failed:
        first = results[min(failed)]
        warnings.warn(
            f"{len(failed)} of {len(runs)} runs failed: see the column error. "
            f"The first, {runs[min(failed)]}:\n{first.traceback or first.error}",
            Notice,
            stacklevel=2,
        )
    table = pandas.DataFrame([run | results[index].values for index, run in enumerate(runs)])
    table["error"] = [results[index].error for index in range(len(runs))]
    return table
