"""One line of progress on standard error."""

from __future__ import annotations

import sys
import threading
from typing import Any


class Progress:
    """Redraws its line in a terminal or a notebook. In a log, it writes every half minute."""

    def __init__(self, share: float, text: str) -> None:
        import tqdm  # On first use, since it is slow to load.

        # tqdm would otherwise leave a thread running, and fix the start method of multiprocessing.
        line: Any = type("Line", (tqdm.tqdm,), {"monitor_interval": 0})
        line.set_lock(threading.RLock())
        live = sys.stderr is not None and (sys.stderr.isatty() or "ipykernel" in sys.modules)
        self._line = line(
            desc=text,
            total=1,
            initial=share,
            bar_format="{percentage:3.0f}% "
            + "|{bar:16}| " * live
            + "{desc}, {elapsed} so far, {remaining} left",
            mininterval=0.1 if live else 30,
            miniters=0,
            smoothing=0,
            disable=sys.stderr is None,
        )

    def show(self, share: float, text: str) -> None:
        self._line.set_description_str(text, refresh=False)
        self._line.update(min(share, 1) - self._line.n)

    def finish(self, share: float, text: str) -> None:
        self._line.set_description_str(text, refresh=False)
        self._line.n = min(share, 1)
        self._line.bar_format = "{percentage:3.0f}% {desc}, in {elapsed}"
        self._line.close()
