"""HAProxy's configuration. deploy/haproxy.cfg is the same, filled in for several machines."""

from collections.abc import Mapping, Sequence
from html import escape
from pathlib import Path

from jinja2 import StrictUndefined, Template

from shelter.i18n.translator import LANGUAGES, translator

TEMPLATE = Path(__file__).with_name("haproxy.cfg.jinja")


def proxy_config(
    nodes: Mapping[str, str],
    host: str,
    port: int,
    https_port: int,
    certificate: Path,
    *,
    https_base: str | None = None,
    prefix: str = "",
    proxies: Sequence[str] = (),
    acme_port: int | None = None,
) -> str:
    """`nodes` has each one's address by its name. Pages asked for by plain HTTP are sent to `https_base`, if given."""
    template: Template = Template(
        TEMPLATE.read_text(encoding="utf-8"), undefined=StrictUndefined, keep_trailing_newline=True
    )
    return template.render(
        nodes=nodes,
        host=host,
        port=port,
        https_port=https_port,
        certificate=certificate,
        https_base=https_base,
        home=prefix or "/",
        proxies=proxies,
        acme_port=acme_port,
        no_node={language: escape(translator(language)("proxy-no-node")) for language in LANGUAGES},
    )
