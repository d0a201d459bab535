"""A link to the server that a test can break, as a phone's breaks."""

import socket
import threading
from contextlib import suppress


class FlakyLink:
    def __init__(self, port):
        self._port, self._up, self._pipes = port, True, []
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self._listener.getsockname()[1]}"
        threading.Thread(target=self._accept, daemon=True).start()

    def cut(self):
        """Both ends notice, and nothing new gets through."""
        self._up = False
        for pipe in self._pipes:
            pipe.close(pipe.near, pipe.far)

    def mend(self):
        self._up = True

    def stall(self):
        """Neither end notices. What is sent waits for `flow`."""
        for pipe in self._pipes:
            pipe.flowing.clear()

    def flow(self):
        for pipe in self._pipes:
            pipe.flowing.set()

    def half_open(self):
        """The browser sees its connections close, and the server believes in them still."""
        self.stall()
        for pipe in self._pipes:
            pipe.close(pipe.near)

    def close(self):
        self.flow()
        self.cut()
        self._listener.close()

    def _accept(self):
        with suppress(OSError):
            while True:
                near, _ = self._listener.accept()
                if self._up:
                    self._pipes.append(Pipe(near, socket.create_connection(("127.0.0.1", self._port))))
                else:
                    near.close()


class Pipe:
    def __init__(self, near, far):
        self.near, self.far, self.flowing = near, far, threading.Event()
        self.flowing.set()
        for ends in ((near, far), (far, near)):
            threading.Thread(target=self._carry, args=ends, daemon=True).start()

    def close(self, *ends):
        for end in ends:
            with suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)

    def _carry(self, source, sink):
        with suppress(OSError):
            while data := source.recv(65536):
                self.flowing.wait()
                sink.sendall(data)
        self.flowing.wait()
        self.close(source, sink)
        source.close()
