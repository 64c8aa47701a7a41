"""Requests per second: the service under wrk, and a program that is started for each."""

import json
import os
import socket
import statistics
import subprocess
import time
import urllib.request
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

CORES = len(os.sched_getaffinity(0))

WRK_SCRIPT = """
wrk.method = "POST"
wrk.body = io.open(os.getenv("CIB"), "rb"):read("*a")
done = function(summary, latency)
  local e = summary.errors
  print(string.format("[%d, %d, %d, %d, %d]", summary.requests, summary.duration,
    latency:percentile(50), latency:percentile(99),
    e.connect + e.read + e.write + e.status + e.timeout))
end
"""


@dataclass(frozen=True)
class Load:
    per_second: float
    median_ms: float
    p99_ms: float


def _free_address() -> str:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return f"127.0.0.1:{listener.getsockname()[1]}"


def fetch(url: str, body: bytes | None = None) -> bytes:
    without_proxy = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with without_proxy.open(url, body, timeout=600) as response:
        return bytes(response.read())


@contextmanager
def serving(forebeatd: str) -> Iterator[tuple[str, str]]:
    """Runs the service, and gives its URL and its gRPC address."""
    address, grpc_address = _free_address(), _free_address()
    command = [forebeatd, "--http", address, "--grpc", grpc_address]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as server:
        try:
            for _ in range(100):
                time.sleep(0.1)
                try:
                    fetch(f"http://{address}/healthz")
                    break
                except OSError:
                    continue
            yield f"http://{address}", grpc_address
        finally:
            server.terminate()


def load_service(url: str, cib: Path, seconds: int, scratch: Path) -> Load:
    """One connection for each core, which is one for each of the service's workers."""
    script = scratch / "post.lua"
    script.write_text(WRK_SCRIPT)
    printed = subprocess.run(
        ["wrk", "-t1", f"-c{CORES}", f"-d{seconds}s", "-s", str(script), url],
        env={**os.environ, "CIB": str(cib)}, capture_output=True, text=True, check=True).stdout
    requests, microseconds, median, p99, errors = json.loads(printed.splitlines()[-1])
    if errors:
        raise RuntimeError(f"{errors} of {requests} requests failed")
    return Load(requests / microseconds * 1e6, median / 1000, p99 / 1000)


def median_load(loads: list[Load]) -> Load:
    return Load(statistics.median(load.per_second for load in loads),
                statistics.median(load.median_ms for load in loads),
                statistics.median(load.p99_ms for load in loads))


def starts_per_second(command: list[str], seconds: int) -> float:
    """How often the command can be run, with every core at it."""
    start = time.perf_counter()

    def keep_running(_: int) -> int:
        count = 0
        while time.perf_counter() - start < seconds:
            subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL,
                           check=True)
            count += 1
        return count

    with ThreadPoolExecutor(CORES) as pool:
        runs = sum(pool.map(keep_running, range(CORES)))
    return runs / (time.perf_counter() - start)
