"""A server in a process of its own, watched as its operator would watch it."""

import os
import re
import signal
import socket
import ssl
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

SHELTER = (sys.executable, "-m", "shelter")
SMALL_APP = (sys.executable, str(Path(__file__).with_name("small_app.py")))
ON_LOOPBACK = ("--host", "127.0.0.1", "--port", "0", "--https-port", "0", "--media-port", "0")
PORTS = r"Ports: (\d+) \(HTTP\), (\d+) \(HTTPS\), (\d+) \(UDP"

_given_ports = set()


def until(condition, patience=60):
    deadline = time.monotonic() + patience
    while not (result := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {condition}"
        time.sleep(0.02)
    return result


def free_port():
    """Never the same one twice, since the first may not have been bound yet."""
    while True:
        with socket.create_server(("127.0.0.1", 0)) as probe:
            if (port := probe.getsockname()[1]) not in _given_ports:
                _given_ports.add(port)
                return port


def is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


class ServerProcess:
    def __init__(self, command, log, cwd=None, env=None):
        self._log = log
        inherited = {name: value for name, value in os.environ.items() if not name.startswith(("SHELTER_", "PYTEST_"))}
        with log.open("w") as output:
            self.process = subprocess.Popen(
                list(map(str, command)),
                cwd=cwd,
                env=inherited | {name: str(value) for name, value in (env or {}).items()},
                stdout=output,
                stderr=subprocess.STDOUT,
                start_new_session=True,
            )

    @property
    def output(self):
        return self._log.read_text(errors="replace")

    def says(self, pattern, patience=60):
        until(lambda: self.process.poll() is not None or re.search(pattern, self.output), patience)
        found = re.search(pattern, self.output)
        assert found, self.output
        return found

    def ready(self, patience=60):
        self.port, self.https_port, self.media_port = map(int, self.says(PORTS, patience).groups())
        self.http = f"http://127.0.0.1:{self.port}"
        self.https = f"https://127.0.0.1:{self.https_port}"
        return self

    def refusal(self):
        assert self.process.wait(60) != 0
        assert "Traceback" not in self.output, self.output
        return self.output

    def family(self):
        parent = psutil.Process(self.process.pid)
        return [parent, *parent.children(recursive=True)]

    @contextmanager
    def relay_kept_down(self):
        """The relay dies, and something else takes its port before the server can start another."""
        app, relay = self.family()
        with socket.socket(type=socket.SOCK_DGRAM) as squatter:

            def squat():
                with suppress(OSError):
                    squatter.bind(("127.0.0.1", self.media_port))
                    return True

            app.suspend()
            relay.kill()
            until(squat)
            app.resume()
            yield

    def certificate(self, name="127.0.0.1", trust=None):
        """The certificate shown to a browser that asks for `name`, in DER; verified if `trust` is a PEM text."""
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        if trust:
            context.load_verify_locations(cadata=trust)
            context.verify_flags |= ssl.VERIFY_X509_STRICT
        else:
            context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
        with context.wrap_socket(socket.socket(), server_hostname=name) as connection:
            connection.connect(("127.0.0.1", self.https_port))
            return connection.getpeercert(binary_form=True)

    def stop(self):
        self.process.terminate()
        return self.process.wait(30)

    def kill(self):
        if self.process.poll() is None:
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()
