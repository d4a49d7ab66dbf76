"""Starts Spark's JVM, then answers each line of JSON on standard input with one on output."""

import json
import os
import queue
import shutil
import socket
import struct
import subprocess
import sys
import threading
import time
from pathlib import Path
from typing import Any, TextIO

from . import relay

REPLY_MARK = "\x1elakelab "
JVM_LOG_BYTES = 4000


def host_flags(scratch: Path) -> list[str]:
    """PySpark's JVM looks this machine's name up, which laptops and containers often cannot."""
    name = socket.gethostname()
    try:
        socket.getaddrinfo(name, None)
    except (OSError, UnicodeError):
        hosts = scratch / "hosts"
        hosts.write_text(f"127.0.0.1 localhost {name}\n", encoding="utf-8")
        return [f"-Djdk.net.hosts.file={hosts}"]
    return []


def start_jvm(job: dict[str, Any], scratch: Path) -> "subprocess.Popen[bytes]":
    """Starts the gateway, which ends when its standard input does."""
    java, *arguments = job["java"]
    with (scratch / "jvm.log").open("wb") as log:
        return subprocess.Popen(
            [java, *host_flags(scratch), *arguments],
            stdin=subprocess.PIPE,
            stdout=log,
            stderr=log,
            env={**os.environ, "_PYSPARK_DRIVER_CONN_INFO_PATH": str(scratch / "gateway")},
        )


def attach(jvm: "subprocess.Popen[bytes]", scratch: Path) -> None:
    """Waits for the gateway, and tells PySpark to use it in place of starting its own."""
    while not (scratch / "gateway").exists():
        if jvm.poll() is not None:
            sys.exit(jvm_log(scratch))
        time.sleep(0.005)
    info = (scratch / "gateway").read_bytes()
    os.environ["PYSPARK_GATEWAY_PORT"] = str(struct.unpack("!i", info[:4])[0])
    os.environ["PYSPARK_GATEWAY_SECRET"] = info[8:].decode()


def jvm_log(scratch: Path) -> str:
    return (scratch / "jvm.log").read_bytes()[-JVM_LOG_BYTES:].decode(errors="replace")


def receive(source: TextIO, requests: "queue.Queue[dict[str, Any]]") -> None:
    """Notices the kit's death even while a cell hangs."""
    for line in source:
        requests.put(json.loads(line))
    os._exit(0)


def main() -> None:
    folder = Path(sys.argv[1])
    job = json.loads((folder / "job.json").read_text(encoding="utf-8"))
    scratch = Path(os.environ["TMPDIR"])
    relay.start(job["sockets"])
    os.chdir(shutil.copytree(folder / "files", scratch / "work"))
    jvm = start_jvm(job, scratch)

    # PySpark takes a while to import, which the JVM spends on starting.
    from .cells import Cells

    cells = Cells(job)
    attach(jvm, scratch)
    sys.path.insert(0, str(Path.cwd()))

    # The learner's code gets neither of the kit's pipes.
    requests: queue.Queue[dict[str, Any]] = queue.Queue()
    source = os.fdopen(os.dup(0), encoding="utf-8")
    replies = os.fdopen(os.dup(1), "w", encoding="utf-8")
    for descriptor in (0, 1, 2):
        os.dup2(os.open(os.devnull, os.O_RDWR), descriptor)
    threading.Thread(target=receive, args=(source, requests), daemon=True).start()

    reply: dict[str, Any] = {"output": "", "wholes": [], "errors": [], "blocked": []}
    me = os.getpid()
    while os.getpid() == me:
        reply["crash"] = None if jvm.poll() is None else jvm_log(scratch)
        print("\n" + REPLY_MARK + json.dumps(reply), file=replies, flush=True)
        reply = cells.run(requests.get())


main()
