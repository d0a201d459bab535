"""What the terminal shows once the server is up."""

from urllib.parse import urlsplit

from shelter.address import PublicAddress, origin
from shelter.serving.public_addresses import local_link
from shelter.serving.terminal import paragraph, qr_code, show, t
from shelter.settings import Settings


def print_banner(settings: Settings, address: PublicAddress, operator_link: str | None = None) -> None:
    """When sharing, the links are left until the shared one is known: a host should see one QR code."""
    lines = ["", t("banner-running"), ""]
    if not settings.share:
        lines += _links(settings, address, operator_link)
    if settings.metrics_port:
        lines.append(f"Metrics: {origin('http', settings.metrics_host, settings.metrics_port)}/metrics")
    lines += [
        # Scripts read this line, so it is the same in every language.
        f"Ports: {settings.port} (HTTP), {settings.https_port} (HTTPS), {settings.media_port} (UDP, for the call).",
        t("banner-data", folder="PostgreSQL" if settings.database_url else str(settings.data_dir)),
    ]
    show(lines)


def _links(settings: Settings, address: PublicAddress, operator_link: str | None) -> list[str]:
    invitation = address.invitation(address.base)
    lines = []
    if not invitation.local_only:
        lines += [qr_code(invitation.base), f"  {t('banner-friends'):<17} {invitation.base}"]
    if link := local_link(settings):
        lines.append(f"  {t('banner-here'):<17} {link}{urlsplit(address.base).path}")
    if invitation.local_only:
        lines += ["", paragraph(t("banner-local-only"))]
    elif invitation.warns:
        lines += ["", paragraph(t("banner-warning"))]
    if operator_link:
        lines += ["", paragraph(t("banner-offer")), "", f"  {operator_link}"]
    return [*lines, ""]
