"""Every check in its order, and the verdict."""

import asyncio
import logging
import sys
from collections.abc import Iterable

from shelter.commands.doctor import call, folder, web
from shelter.commands.doctor.cluster import check_cluster
from shelter.commands.doctor.findings import Finding, Grade, line, warn
from shelter.commands.doctor.running import RunningServer
from shelter.commands.doctor.shared_link import check_shared_link, is_shared
from shelter.commands.doctor.voice import check_voice
from shelter.serving.data_folder import is_claimed, outdated_by_import
from shelter.settings import Settings


class Report:
    def __init__(self) -> None:
        self.grades: set[Grade] = set()

    def add(self, subject: str, findings: Iterable[Finding]) -> None:
        for finding in findings:
            self.grades.add(finding.grade)
            text = line(subject, finding).encode(sys.stdout.encoding, "replace").decode(sys.stdout.encoding)
            print(text, flush=True)


def examine(settings: Settings) -> int:
    # Whatever the parts would log is either a finding here, or the noise of a check that failed.
    logging.getLogger().addHandler(logging.NullHandler())
    report = Report()
    asyncio.run(_examine(settings, report))
    if Grade.FAIL in report.grades:
        print("\nMend what has failed, and run this again.")
        return 1
    print("\nA game can be played. A firewall shows only from outside: open /check on a friend's phone.")
    return 0


async def _examine(settings: Settings, report: Report) -> None:
    server = RunningServer(settings) if is_claimed(settings.data_dir) else None
    report.add("data folder", folder.check_folder(settings.data_dir))
    report.add("cards", folder.check_packs(settings.packs_dir))
    for subject, finding in check_cluster(settings.database_url) if settings.database_url else ():
        report.add(subject, [finding])
    if not settings.database_url and (outdated := outdated_by_import(settings.data_dir)):
        report.add("database", [warn(outdated)])
    if server:
        report.add("server", [server.check_health()])
        if not server.answers:
            return
    else:
        if not settings.database_url:
            report.add("database", folder.check_database(settings.data_dir))
        report.add("ports", web.check_ports(settings))
    if is_shared(settings, server):
        report.add("shared link", check_shared_link(settings, server))
    else:
        report.add("certificate", web.check_certificate(settings, server))
        report.add("address", web.check_address(settings, server))
    async for subject, finding in call.check_call(settings, server):
        report.add(subject, [finding])
    report.add("voice", await check_voice(settings))
