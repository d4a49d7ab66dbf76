"""Lines of JSON to and from the kit, over the pipes that the runner was started with."""

import json
import os
import queue
import threading
from typing import Any, TextIO

MARK = "\x1elakelab "


class Channel:
    """The runner's end of the connection."""

    def __init__(self) -> None:
        self._requests: queue.Queue[dict[str, Any]] = queue.Queue()
        self._answers: queue.Queue[dict[str, Any]] = queue.Queue()
        self._asking = threading.Lock()
        self._pipe = os.fdopen(os.dup(1), "w", encoding="utf-8")

    def take_pipes(self) -> None:
        """The learner's code gets neither of them."""
        source = os.fdopen(os.dup(0), encoding="utf-8")
        for descriptor in (0, 1, 2):
            os.dup2(os.open(os.devnull, os.O_RDWR), descriptor)
        threading.Thread(target=self._receive, args=(source,), daemon=True).start()

    def reply(self, outcome: dict[str, Any]) -> dict[str, Any]:
        """Reports on a cell, and waits for the next."""
        with self._asking:
            self._send({"reply": outcome})
        return self._requests.get()

    def ask_trino(self, statement: str, most_rows: int) -> dict[str, Any]:
        """Trino is shared, so the sandbox has no way to it. The kit runs the statement."""
        with self._asking:
            self._send({"query": {"sql": statement, "mostRows": most_rows}})
            return self._answers.get()

    def _send(self, message: dict[str, Any]) -> None:
        print("\n" + MARK + json.dumps(message), file=self._pipe, flush=True)

    def _receive(self, source: TextIO) -> None:
        """Notices the kit's death even while a cell hangs."""
        for line in source:
            message = json.loads(line)
            (self._requests if "cell" in message else self._answers).put(message)
        os._exit(0)
