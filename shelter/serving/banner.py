"""What the terminal shows once the server is up."""

import io
import sys
import textwrap
from contextlib import suppress
from urllib.parse import urlsplit

import segno

from shelter.address import PublicAddress, origin
from shelter.serving.reach import local_link
from shelter.settings import Settings

WARNING = (
    "Each browser will warn once that the connection is not private, because no authority has signed this server's\n"
    'certificate. Choose "Advanced" or "Show details", then go on to the site. A camera works only over HTTPS.'
)


def print_banner(settings: Settings, address: PublicAddress) -> None:
    invitation = address.invitation(address.base)
    lines = ["", "Shelter is running.", ""]
    if not invitation.local_only:
        lines += [_qr_code(invitation.base), f"  For friends:      {invitation.base}"]
    if link := local_link(settings):
        lines.append(f"  On this machine:  {link}{urlsplit(address.base).path}")
    if settings.metrics_port:
        lines.append(f"  Metrics:          {origin('http', settings.metrics_host, settings.metrics_port)}/metrics")
    if invitation.local_only:
        lines += ["", "Only this machine can open it. For friends, join a network and start again without --host."]
    elif invitation.warns:
        lines += ["", WARNING]
    lines += [
        "",
        f"Ports: {settings.port} (HTTP), {settings.https_port} (HTTPS), {settings.media_port} (UDP, for the call).",
        f"Games are kept in {settings.data_dir}. Press Ctrl-C to stop.",
    ]
    encoding = sys.stdout.encoding
    print("\n".join(lines).encode(encoding, "replace").decode(encoding), flush=True)


def _qr_code(link: str) -> str:
    drawing = io.StringIO()
    segno.make_qr(link).terminal(drawing, compact=True, border=2)
    with suppress(UnicodeEncodeError):
        drawing.getvalue().encode(sys.stdout.encoding)
        return textwrap.indent(drawing.getvalue(), "  ", lambda _: True)
    return ""
