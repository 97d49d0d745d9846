"""Where the runs of a sweep go. Both places give (index, result) for each run as it ends."""

from __future__ import annotations

import contextlib
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor, ThreadPoolExecutor, as_completed
from concurrent.futures.process import BrokenProcessPool
from typing import Any, TypeAlias

from ._core import Error
from ._runs import Result, failure

Task: TypeAlias = Callable[[bytes], Result]
Results: TypeAlias = Generator[tuple[int, Result], None, None]


def usable_cores() -> int:
    """Under Slurm or taskset, fewer than the machine has."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _serve_until_closed(lifeline: Any) -> None:
    """Ends this worker, even within a run, once the sweep closes the pipe or is killed."""

    def watch() -> None:
        with contextlib.suppress(EOFError):
            lifeline.recv()
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()


@contextlib.contextmanager
def _main_from_no_file() -> Iterator[None]:
    """A script on standard input claims to be the file <stdin>, which every worker would try to import."""
    main = sys.modules["__main__"]
    piped = getattr(main, "__file__", None) == "<stdin>"
    if piped:
        main.__file__ = None
    try:
        yield
    finally:
        if piped:
            main.__file__ = "<stdin>"


class _Processes:
    """An executor of one process for each thread. In a shared one, a crash would fail every pending run."""

    def __init__(self) -> None:
        self._context = multiprocessing.get_context("spawn")  # A fork is unsafe beside threads.
        self._lifeline, self._holder = self._context.Pipe(duplex=False)
        self._own = threading.local()
        self._executors: list[ProcessPoolExecutor] = []

    def _start(self) -> ProcessPoolExecutor:
        executor = ProcessPoolExecutor(1, self._context, _serve_until_closed, (self._lifeline,))
        self._executors.append(executor)
        try:
            executor.submit(os.getpid).result()
        except BrokenProcessPool:
            raise Error(
                "a worker process could not start. Each imports the main script, so that must call "
                'carom.sweep only under `if __name__ == "__main__":`'
            ) from None
        return executor

    def run(self, task: Task, parameters: bytes) -> Result:
        if getattr(self._own, "executor", None) is None:
            self._own.executor = self._start()
        try:
            future: Future[Result] = self._own.executor.submit(task, parameters)
            return future.result()
        except BrokenProcessPool:
            self._own.executor.shutdown()  # It holds open files.
            self._own.executor = None
            return Result(error="its process died: it crashed, was killed, or ran out of memory")

    @contextlib.contextmanager
    def threads(self, count: int) -> Iterator[ThreadPoolExecutor]:
        threads = ThreadPoolExecutor(count)
        try:
            yield threads
        except BaseException:
            threads.shutdown(wait=False, cancel_futures=True)
            self._holder.close()
            raise
        finally:
            threads.shutdown()
            for executor in self._executors:
                executor.shutdown()
            self._holder.close()
            self._lifeline.close()


def on_processes(task: Task, runs: Sequence[bytes], workers: int) -> Results:
    processes = _Processes()
    with _main_from_no_file(), processes.threads(workers) as threads:
        indices = {threads.submit(processes.run, task, run): index for index, run in enumerate(runs)}
        for future in as_completed(indices):
            yield indices[future], future.result()


def on_dask(task: Task, runs: Sequence[bytes], client: Any) -> Results:
    """Dask moves the runs of a lost worker to another, and gives up on all that were there several times.

    It cannot tell which of them was the cause. So these go again in halves, and a run fails only once it
    has killed its workers alone.
    """
    import distributed

    groups = [list(range(len(runs)))]
    while groups:
        group, suspects = groups.pop(), []
        parameters = [runs[index] for index in group]
        indices = dict(zip(client.map(task, parameters, key="carom", pure=False), group, strict=True))
        try:
            for future in distributed.as_completed(indices, loop=client.loop):
                index, result = indices.pop(future), None
                try:
                    result = future.result()
                except Exception as error:
                    if isinstance(error, distributed.KilledWorker) and len(group) > 1:
                        suspects.append(index)
                    else:
                        result = failure(error)
                future.release()  # Or Dask would do it again if its worker were lost.
                if result is not None:
                    yield index, result
        finally:
            if indices and client.status == "running":
                client.cancel(list(indices))
        groups += filter(None, (suspects[::2], suspects[1::2]))
