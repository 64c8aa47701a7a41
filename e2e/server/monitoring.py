"""The real Prometheus and node_exporter, on loopback."""

import contextlib
import http.client
import json
import socket
import subprocess
import urllib.parse
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from harness import PATIENCE, ROOT, Response


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


def page(address: str, target: str) -> str:
    """Empty while the program is starting."""
    connection = http.client.HTTPConnection(address, timeout=PATIENCE)
    with contextlib.suppress(ConnectionError):
        connection.request("GET", target)
        response = Response.read(connection)
        return response.text if response.status == 200 else ""
    return ""


def start_daemon(cleanup: contextlib.ExitStack, folder: Path, *command: str) -> None:
    process = subprocess.Popen(command, cwd=folder, stderr=subprocess.DEVNULL)
    cleanup.callback(process.wait)
    cleanup.callback(process.terminate)


def start_node_exporter(cleanup: contextlib.ExitStack, folder: Path) -> str:
    """Serves the *.prom files of the folder and nothing else. Returns its address."""
    address = f"127.0.0.1:{free_port()}"
    start_daemon(cleanup, folder, "prometheus-node-exporter", "--collector.disable-defaults",
                 "--collector.textfile", f"--collector.textfile.directory={folder}",
                 f"--web.listen-address={address}")
    return address


class Prometheus:
    def __init__(self, cleanup: contextlib.ExitStack, folder: Path, job: str,
                 targets: Sequence[str], rules: str = "groups: []") -> None:
        self.address = f"127.0.0.1:{free_port()}"
        (folder / "rules.yml").write_text(rules)
        (folder / "prometheus.yml").write_text(json.dumps({
            "global": {"scrape_interval": "500ms", "evaluation_interval": "500ms"},
            "rule_files": ["rules.yml"],
            "scrape_configs": [{"job_name": job, "static_configs": [{"targets": targets}]}]}))
        start_daemon(cleanup, folder, "prometheus", "--config.file=prometheus.yml",
                     "--storage.tsdb.path=data", f"--web.listen-address={self.address}")

    def series(self, expression: str) -> list[Any]:
        text = page(self.address, "/api/v1/query?query=" + urllib.parse.quote(expression))
        return list(json.loads(text)["data"]["result"]) if text else []

    def query(self, expression: str) -> list[float]:
        return [float(each["value"][1]) for each in self.series(expression)]


def grafana_queries() -> tuple[dict[str, str], dict[str, str]]:
    """The titles by query: of the panels about servers, and of the row about clusters."""
    parts: tuple[dict[str, str], dict[str, str]] = ({}, {})
    rows = 0
    for panel in json.loads((ROOT / "deploy/grafana/dashboard.json").read_text())["panels"]:
        rows += panel["type"] == "row"
        parts[rows].update({each["expr"]: panel["title"] for each in panel.get("targets", [])})
    return parts
