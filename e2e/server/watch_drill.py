"""A cluster is watched, from the systemd unit's command to Prometheus's alerts."""

import configparser
import contextlib
import os
import shlex
import tempfile
import time
from pathlib import Path

from harness import FOREBEAT, POSTGRES, ROOT, run, wait_until
from monitoring import Prometheus, grafana_queries, start_node_exporter

CLUSTER = 'pg "main"\n\\eu'
# node3 has fallen behind, so node2 is the one standby that can take over.
SOUND = POSTGRES.read_text().replace('value="990"', 'value="-1000"').replace(
    'name="cluster-name" value="postgres"',
    r'name="cluster-name" value="pg &quot;main&quot;&#10;\eu"')
UNPROMOTABLE = SOUND.replace('value="1000"', 'value="-1000"')


def timers_command() -> list[str]:
    """ExecStart of forebeat-audit.service, as systemd reads it."""
    unit = configparser.ConfigParser(strict=False)
    text = (ROOT / "deploy/systemd/forebeat-audit.service").read_text()
    unit.read_string(text.replace("\\\n", " "))
    return shlex.split(unit["Service"]["ExecStart"].replace("$$", "$"))


class Watch:
    """A node with the timer and node_exporter, and a Prometheus whose alerts wait a second."""

    def __init__(self, cleanup: contextlib.ExitStack) -> None:
        self.folder = Path(cleanup.enter_context(tempfile.TemporaryDirectory()))
        (self.folder / "cibadmin").write_text(f"#!/bin/sh\nexec cat {self.folder}/cib.xml\n")
        (self.folder / "cibadmin").chmod(0o755)
        rules = (ROOT / "deploy/prometheus/audit-alerts.yaml").read_text()
        rules = rules.replace("for: 5m", "for: 1s").replace("> 15 * 60", "> 10")
        exporter = start_node_exporter(cleanup, self.folder)
        self.prometheus = Prometheus(cleanup, self.folder, "node", [exporter], rules)

    def audit(self, cib: str) -> int:
        (self.folder / "cib.xml").write_text(cib)
        return run(*timers_command(), env={
            "PATH": f"{self.folder}:{FOREBEAT.parent}:{os.defpath}",
            "FOREBEAT_AUDIT_OUTPUT": str(self.folder / "forebeat.prom")}).returncode

    def firing(self) -> set[tuple[str, ...]]:
        return {tuple(each["metric"].get(label, "") for label in ("alertname", "cluster", "node"))
                for each in self.prometheus.series('ALERTS{alertstate="firing"}')}

    def expect(self, title: str, cib: str, code: int, *alerts: tuple[str, ...]) -> None:
        """Audits the CIB again and again, as the timer does, until just these alerts fire."""
        def has_happened() -> bool:
            time.sleep(0.2)
            assert self.audit(cib) == code
            attention = self.prometheus.query("forebeat_needs_attention")
            return attention == [min(code, 1)] and self.firing() == set(alerts)

        start = time.monotonic()
        wait_until(has_happened)
        assert self.prometheus.query("node_textfile_scrape_error") == [0]
        print(f"{title}: {sorted(alerts) or 'no alert'} after {time.monotonic() - start:.1f} s")


def watch(_seconds: float, cleanup: contextlib.ExitStack) -> None:
    """An alert fires while a standby is unpromotable, and so does one for an audit that fails."""
    node = Watch(cleanup)
    node.expect("sound", SOUND, 0)
    node.expect("unpromotable", UNPROMOTABLE, 1, ("ForebeatCannotFailOver", CLUSTER, "node1"))
    node.expect("mended", SOUND, 0)
    node.expect("cibadmin fails", "", 2, ("ForebeatAuditFailed", "standard input", ""))

    machines = POSTGRES.with_name("virtual-machines.xml").read_text()
    node.expect("utilization", machines.replace('name="priority"', 'name="prority"'), 0)
    for query in grafana_queries()[1]:
        assert node.prometheus.query(query), query
    wait_until(lambda: node.firing() == {("ForebeatAuditStale", "virtual-machines", "")})
    print("the timer stops: ForebeatAuditStale")
