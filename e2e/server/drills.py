"""Longer trials of servers on loopback. Each prints its figures, and fails if its claim does."""

import argparse
import collections
import contextlib
import gzip
import http.client
import random
import re
import statistics
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import grpc  # type: ignore[import]

from harness import BUILT, PATIENCE, POSTGRES, ROOT, Response, Server, message_type, rpc, wait_until
from monitoring import Prometheus, free_port, grafana_queries, page, start_daemon
from watch_drill import watch

CIB = POSTGRES.read_bytes()
FAILOVER = "/v1/schedule?node_fail=node1&format=xml"
Client = Callable[[], str]  # Makes one request, and says how it went.


def http_client(address: str, cib: bytes, expected: str) -> Client:
    connection = http.client.HTTPConnection(address, timeout=PATIENCE)

    def ask() -> str:
        connection.request("POST", FAILOVER, cib)
        response = Response.read(connection)
        if response.status == 503:
            return "HTTP refused"
        return "HTTP right" if response.text == expected else "HTTP wrong"

    return ask


def grpc_client(address: str, cib: bytes, expected: str) -> Client:
    schedule = rpc(grpc.insecure_channel(address, [("grpc.enable_retries", 0)]), "Schedule")
    request = message_type("ScheduleRequest")(cib_bytes=cib, node_fail=["node1"],
                                              format="FORMAT_XML")

    def ask() -> str:
        call = schedule.future(request, timeout=PATIENCE)
        if call.code() == grpc.StatusCode.UNAVAILABLE:
            return "gRPC refused"
        return "gRPC right" if not call.exception() and call.result().output == expected \
            else "gRPC wrong"

    return ask


@contextlib.contextmanager
def load(clients: list[Client], pause: float = 0) -> Iterator[collections.Counter[str]]:
    """Keeps the clients asking while the block runs. The counts are ready after it."""
    done = threading.Event()
    counts: collections.Counter[str] = collections.Counter()

    def keep_asking(ask: Client) -> list[str]:
        return [ask() for _ in iter(lambda: done.wait(pause), True)]

    with ThreadPoolExecutor(len(clients)) as pool:
        results = pool.map(keep_asking, clients)
        try:
            yield counts
        finally:
            done.set()
    for outcomes in results:
        counts.update(outcomes)
    print(*(f"{name}: {count}" for name, count in sorted(counts.items())), sep="\n")


def restarts(seconds: float, cleanup: contextlib.ExitStack) -> None:
    """Three replicas behind HAProxy lose nothing while they are restarted in turn."""
    folder = Path(cleanup.enter_context(tempfile.TemporaryDirectory()))
    ports: dict[str, int] = collections.defaultdict(free_port)

    def address(port: int) -> str:
        return f"127.0.0.1:{ports[str(port)]}"

    def replica(number: int) -> Server:
        server = Server("--http", address(8081 + number), "--grpc", address(50061 + number),
                        "--drain-delay", "2s")
        cleanup.callback(server.stop)
        return server

    replicas = [replica(number) for number in range(3)]
    (folder / "haproxy.cfg").write_text(re.sub(
        r"\b(808\d|500\d\d)\b", lambda port: str(ports[port[0]]),
        (ROOT / "deploy/haproxy/haproxy.cfg").read_text()))
    start_daemon(cleanup, folder, "/usr/sbin/haproxy", "-f", "haproxy.cfg")
    query = Prometheus(cleanup, folder, "forebeat", [each.http_address for each in replicas]).query

    wait_until(lambda: page(address(8080), "/readyz") and query("sum(up)") == [3])
    expected = replicas[0].post(FAILOVER, CIB).text
    clients = [make(address(port), CIB, expected)
               for make, port in [(http_client, 8080), (grpc_client, 50051)] * 4]
    count, end = 0, time.monotonic() + seconds
    with load(clients) as counts:
        while time.monotonic() < end:
            time.sleep(1)
            assert replicas[count % 3].stop() == 0
            replicas[count % 3] = replica(count % 3)
            count += 1
    time.sleep(2)
    [scraped] = query("sum(increase(forebeat_requests_total[1h]))")
    print(f"restarts: {count}\nrequests by Prometheus's estimate: {scraped:.0f}")
    assert set(counts) == {"HTTP right", "gRPC right"}

    for expression, title in grafana_queries()[0].items():
        asked = expression.replace("$job", "forebeat").replace("$__rate_interval", "1m")
        assert query(asked) or title == "Failures", asked


def mixed_client(server: Server, seed: int) -> Client:
    chance = random.Random(seed)
    bomb = gzip.compress(b" " * 40_000_000)

    def abandon() -> None:
        with server.socket() as client:
            head = b"POST /v1/sweep HTTP/1.1\r\nContent-Length: %d\r\n\r\n" % len(CIB)
            client.sendall(head + CIB[:chance.choice([100, len(CIB)])])

    def ask() -> str:
        cut = chance.randrange(len(CIB))
        cib = chance.choices(
            [CIB, CIB[:cut], CIB[:cut] + CIB[cut + 1:], CIB + b" " * 5_000_000, bomb],
            [100, 50, 50, 2, 1])[0]
        method = chance.choice(["Schedule", "Plan", "Sweep", "Validate"])
        if chance.random() < 0.05:
            abandon()
            return "abandoned"
        if chance.random() < 0.5:
            return f"HTTP {server.post('/v1/' + method.lower(), cib).status}"
        try:
            answer = server.call(method, cib_bytes=cib)
            collections.deque(answer if method == "Sweep" else [])
            return "gRPC OK"
        except grpc.RpcError as error:
            return f"gRPC {error.code().name}"

    return ask


def soak(seconds: float, cleanup: contextlib.ExitStack) -> None:
    """Good and bad requests leave memory flat."""
    server = Server("--max-request-bytes", "32MiB")
    cleanup.callback(server.stop)
    tenths = []
    with load([mixed_client(server, seed) for seed in range(4)], pause=0.03) as counts:
        for _ in range(10):
            samples = []
            for _ in range(20):
                time.sleep(seconds / 200)
                samples.append(server.metric("process_resident_memory_bytes") / 2**20)
            tenths.append(statistics.median(samples))
    print("median MiB in each tenth:", *(f"{each:.0f}" for each in tenths))
    assert not {"HTTP 500", "gRPC INTERNAL"} & set(counts)
    assert min(tenths[7:]) < 1.1 * max(tenths[1:4])
    wait_until(lambda: server.metric("forebeat_buffered_bytes") == 0)


def overload(seconds: float, cleanup: contextlib.ExitStack) -> None:
    """With ten times the clients that it has room for, it refuses some and answers the rest."""
    workers, queue = 2, 4
    server = Server("--workers", workers, "--queue", queue)
    cleanup.callback(server.stop)
    # Small to send and slow to read, so that the clients can outrun the server.
    cib = gzip.compress(CIB.replace(b"<status>", b"<status>" + b" " * 8_000_000))
    expected = server.post(FAILOVER, cib).text
    pair = [(http_client, server.http_address), (grpc_client, server.grpc_address)]
    clients = [make(address, cib, expected) for make, address in pair * (workers + queue) * 5]
    with load(clients, pause=0.02) as counts:
        time.sleep(seconds)
        assert server.get("/healthz").status == 200
    requests = server.events("request")
    for status in ("OK", "UNAVAILABLE"):
        times = [each["duration_ms"] for each in requests if each["status"] == status]
        print(f"median ms to answer {status}: {statistics.median(times)}")
    assert set(counts) == {"HTTP right", "HTTP refused", "gRPC right", "gRPC refused"}


def other_methods(server: Server) -> Client:
    """Asks what mixed_client does not, and reads the pages that need no worker."""
    suite = """{version: 1, checks: [
        {name: runs, for_each_node: true, when: {node_fail: $node}, expect: {running: vip}}]}"""
    questions: list[tuple[str, dict[str, object]]] = [
        ("Explain", {"cib": CIB.decode(), "resource": "vip"}),
        ("Diff", {"cib": CIB.decode(), "proposed": CIB.decode().replace('"db"', '"orders"')}),
        ("Check", {"suite": suite, "cibs": [{"name": "postgres", "cib": CIB.decode()}]}),
        ("Simulate", {"cib": CIB.decode(), "simulate": True})]

    def ask() -> str:
        for method, fields in questions:
            assert server.post_json("/v1/" + method.lower(), fields).status == 200
            answer = server.call(method, **fields)
            collections.deque(answer if method == "Check" else [])
        for target in ("/metrics", "/readyz", "/openapi.json"):
            assert server.get(target).status == 200
        return "rounds of the other methods"

    return ask


def races(seconds: float, cleanup: contextlib.ExitStack) -> None:
    """ThreadSanitizer sees no race in concurrent requests."""
    reports = Path(cleanup.enter_context(tempfile.TemporaryDirectory()))
    server = Server("--max-request-bytes", "32MiB", "--workers", 4, "--batch-threads", 3,
                    program=BUILT / "e2e/server/race_server",
                    environment={"TSAN_OPTIONS": f"log_path={reports}/race"})
    cleanup.callback(lambda: print(*(each.read_text() for each in reports.iterdir()), end=""))
    cleanup.callback(server.stop)
    expected = server.post(FAILOVER, CIB).text
    clients = [mixed_client(server, seed) for seed in range(4)]
    clients += [other_methods(server), other_methods(server),
                http_client(server.http_address, CIB, expected),
                grpc_client(server.grpc_address, CIB, expected)]
    with load(clients) as counts:
        time.sleep(seconds)
    assert server.stop() == 0
    assert not {"HTTP 500", "gRPC INTERNAL", "HTTP wrong", "gRPC wrong"} & set(counts)


def main() -> None:
    drills = {"restarts": (restarts, 30), "soak": (soak, 600), "overload": (overload, 20),
              "races": (races, 60), "watch": (watch, 0)}
    parser = argparse.ArgumentParser("./dev drill", description=__doc__)
    parser.add_argument("name", choices=drills)
    parser.add_argument("--seconds", type=float)
    arguments = parser.parse_args()
    drill, seconds = drills[arguments.name]
    with contextlib.ExitStack() as cleanup:
        drill(arguments.seconds or seconds, cleanup)


if __name__ == "__main__":
    main()
