"""The sandbox's end of the only ways out of it: a loopback port for each Unix socket."""

import contextlib
import os
import socket
import threading


def start(sockets: dict[str, str]) -> None:
    """Listens at once, and serves from a process that the learner's threads cannot slow."""
    listeners = [
        (socket.create_server(("127.0.0.1", int(port))), path) for port, path in sockets.items()
    ]
    runner_ended, held_by_runner = os.pipe()
    if listeners and os.fork() == 0:
        os.close(held_by_runner)
        for listener, path in listeners:
            threading.Thread(target=_serve, args=(listener, path)).start()
        # The sandbox lasts as long as any process in it, so this one ends with the runner.
        os.read(runner_ended, 1)
        os._exit(0)
    os.close(runner_ended)
    for listener, _ in listeners:
        listener.close()


def _serve(listener: socket.socket, path: str) -> None:
    while True:
        inside, _ = listener.accept()
        inside.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        threading.Thread(target=_connect, args=(inside, path)).start()


def _connect(inside: socket.socket, path: str) -> None:
    with inside, socket.socket(socket.AF_UNIX) as outside, contextlib.suppress(OSError):
        outside.connect(path)
        answers = threading.Thread(target=_copy, args=(outside, inside))
        answers.start()
        _copy(inside, outside)
        answers.join()


def _copy(source: socket.socket, target: socket.socket) -> None:
    with contextlib.suppress(OSError):
        while data := source.recv(1 << 16):
            target.sendall(data)
    with contextlib.suppress(OSError):
        target.shutdown(socket.SHUT_WR)
