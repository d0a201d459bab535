"""The image's health check: asks `/healthz` of the server that the `SHELTER_*` variables describe."""

import sys
from http.client import HTTPConnection
from ipaddress import ip_address

from shelter.settings import read_settings

settings = read_settings([])
host = "127.0.0.1" if ip_address(settings.host).is_unspecified else settings.host
server = HTTPConnection(host, settings.port, timeout=10)
try:
    server.request("GET", "/healthz")
    answer = server.getresponse()
except OSError as error:
    sys.exit(f"no answer: {error}")
print(answer.read().decode())
sys.exit(answer.status != 200)
