"""The way from a node to its database, which a test can cut at the worst moment."""

import select
import socket
import threading
from contextlib import suppress
from urllib.parse import urlsplit


class Cable:
    def __init__(self, url):
        self._listener, self._port = socket.create_server(("127.0.0.1", 0)), urlsplit(url).port
        self.url = url.replace(f":{self._port}/", f":{self._listener.getsockname()[1]}/")
        self.is_cut = False
        self.answers_lost = 0
        self._at_commit = self._marker = None
        threading.Thread(target=self._accept, daemon=True).start()

    def lose_commits_answer(self, marker, *, and_stay_cut):
        """That of the first transaction to carry this text. Other connections commit meanwhile."""
        self._marker = marker.encode()
        self._at_commit = "stay cut" if and_stay_cut else "mend"

    def close(self):
        self._listener.shutdown(socket.SHUT_RDWR)
        self._listener.close()

    def _accept(self):
        with suppress(OSError):
            while True:
                threading.Thread(target=self._carry, args=[self._listener.accept()[0]], daemon=True).start()

    def _carry(self, node):
        is_marked = False
        with suppress(OSError), node, socket.create_connection(("127.0.0.1", self._port)) as database:
            while True:
                end = select.select([node, database], [], [])[0][0]
                if self.is_cut or not (data := end.recv(65_536)):
                    return
                (database if end is node else node).sendall(data)
                is_marked = self._at_commit and (is_marked or self._marker in data)
                if is_marked and end is node and b"COMMIT\0" in data:
                    database.recv(65_536)
                    self.answers_lost += 1
                    self.is_cut, self._at_commit = self._at_commit == "stay cut", None
                    return
