"""A PostgreSQL database and the nodes that share it. Nothing here is made or changed."""

import warnings
from collections.abc import Iterator

import requests
from sqlalchemy import inspect
from sqlmodel import Session

from shelter.commands.doctor.findings import Finding, fail, ok, warn
from shelter.commands.doctor.running import PATIENCE, direct_session
from shelter.serving.health import NODE_HEADER
from shelter.state.migrating import is_too_new, revision_of
from shelter.state.nodes import LIVING
from shelter.state.schema import NodeRow
from shelter.state.store import StoreError

SETTINGS = ("server_version", "fsync", "synchronous_commit", "transaction_read_only", "max_connections")


def check_cluster(url: str) -> Iterator[tuple[str, Finding]]:
    try:
        # Imported late: it loads PostgreSQL's driver, whose absence is a finding.
        from shelter.state.postgres import CONNECTIONS_PER_NODE
        from shelter.state.postgres_connection import administer

        with administer(url) as connection:
            shown = {name: str(connection.exec_driver_sql(f"SHOW {name}").scalar()) for name in SETTINGS}
            revision = revision_of(connection)
            may_create = connection.exec_driver_sql("SELECT has_schema_privilege(current_schema(), 'CREATE')").scalar()
            nodes = list(Session(connection).exec(LIVING)) if inspect(connection).has_table("node") else []
    except StoreError as error:
        yield "database", fail(str(error))
        return
    if is_too_new(revision):
        yield "database", fail(f"A newer release has migrated it (schema {revision}). Upgrade Shelter here.")
    elif shown["transaction_read_only"] == "on" or not may_create:
        yield "database", fail("This user cannot write to it. Name the primary server, and a database of this user's.")
    elif "off" in (shown["fsync"], shown["synchronous_commit"]):
        yield "database", warn("A crash may lose confirmed actions. Turn on fsync and synchronous_commit.")
    else:
        yield "database", ok(f"PostgreSQL {shown['server_version'].split()[0]} answers, and flushes what it confirms.")
    if (needed := CONNECTIONS_PER_NODE * len(nodes)) > int(shown["max_connections"]):
        yield "database", warn(f"Busy nodes may need {needed} connections. Raise max_connections.")
    for finding in _check_nodes(nodes):
        yield "nodes", finding


def _check_nodes(nodes: list[NodeRow]) -> Iterator[Finding]:
    if not nodes:
        yield ok("None is running.")
    if len({node.release for node in nodes}) > 1:
        yield warn("They run different releases. Finish the upgrade: an older one cannot take a newer one's saves.")
    if len({node.address for node in nodes}) > 1:
        yield warn("Their addresses differ, so a dead node's pages are stranded. Give all one proxy's --public-url.")
    yield from map(_check_way_to, nodes)


def _check_way_to(node: NodeRow) -> Finding:
    """By its name, as a table's link is sent there. Another check looks at the certificate."""
    try:
        with direct_session() as session, warnings.catch_warnings(action="ignore"):
            answer = session.get(f"{node.address}/healthz", params={"node": node.name}, timeout=PATIENCE, verify=False)
    except requests.RequestException:
        return warn(f"{node.name} is alive, but {node.address} does not answer from here.")
    if answer.headers.get(NODE_HEADER) != node.name:
        return fail(f"{node.name} is alive, but the proxy does not lead to it. Give it a server line of that name.")
    if not answer.ok:
        return fail(f"{node.name} is {answer.text}. Its log tells more.")
    return ok(f"{node.name} is well, with {node.tables} of its {node.capacity} tables, on release {node.release}.")
