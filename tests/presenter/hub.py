"""A model hub on loopback, which answers as the real one does or fails in a chosen way."""

import hashlib
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

SIGN_IN_PAGE = b"<html>Sign in to use this network</html>"
STORAGE_TAG = f'"{"ab" * 32}"'
"""As long as a SHA-256, but not the file's."""


class Hub(ThreadingHTTPServer):
    def __init__(self, model=b"weights!" * 100_000, config=b"{}"):
        super().__init__(("127.0.0.1", 0), Handler)
        self.address = f"http://127.0.0.1:{self.server_port}"
        self.model, self.config = model, config
        self.fault = None
        self.asked = []
        self.second_half = threading.Event()
        self.second_half.set()
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def close(self):
        self.second_half.set()
        self.shutdown()
        self.server_close()


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        hub = self.server
        hub.asked.append(self.path)
        mirror = str(hub.fault).startswith("mirror")
        if hub.fault == "missing":
            self.send_error(404)
        elif hub.fault == "sign-in":
            self._start(200, {"Content-Length": len(SIGN_IN_PAGE)})
            self.wfile.write(SIGN_IN_PAGE)
        elif self.path.endswith(".json"):
            git_name = hashlib.sha1(b"blob %d\0%s" % (len(hub.config), hub.config)).hexdigest()
            self._start(200, {"Content-Length": len(hub.config)} | ({} if mirror else {"X-Linked-ETag": git_name}))
            self.wfile.write(hub.config)
        elif self.path.endswith(".onnx") and not mirror:
            checksum = hashlib.sha256(hub.model).hexdigest()
            self._start(302, {"Location": "/storage", "X-Linked-ETag": f'"{checksum}"', "Content-Length": 0})
        elif "chunked" in str(hub.fault):
            self._start(200, {"Transfer-Encoding": "chunked"})
            self.wfile.write(b"%x\r\n%s\r\n" % (len(hub.model), hub.model))
            self.wfile.write(b"" if hub.fault.endswith("cut") else b"0\r\n\r\n")
        else:
            self._send_model(hub)

    def _send_model(self, hub):
        half = len(hub.model) // 2
        stated = {"Content-Length": len(hub.model), "ETag": STORAGE_TAG}
        self._start(200, {} if hub.fault == "mirror-unmeasured" else stated)
        with suppress(ConnectionError):
            self.wfile.write(hub.model[:half])
            hub.second_half.wait()
            if hub.fault not in ("cut", "mirror-cut"):
                self.wfile.write(hub.model[half:][:: -1 if hub.fault == "damaged" else 1])

    def _start(self, status, headers):
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, str(value))
        self.end_headers()

    def log_message(self, *_):
        pass
