"""Busy workers, deadlines, vanished and slow clients, streams and shutdown."""

import json
import signal
import socket
import time
from concurrent.futures import ThreadPoolExecutor

import grpc
import pytest

from harness import GATED_SERVER, PATIENCE, POST, Response, message_type, rpc, wait_until

RUNNING = 'forebeat_in_flight_requests{lane="interactive"}'
WAITING = 'forebeat_queue_depth{lane="interactive"}'
SERVING, NOT_SERVING = b"\x08\x01", b"\x08\x02"


class Gate:
    """Requests for it hold their worker until it is opened."""

    def __init__(self, path):
        self.path = path
        self.body = bytes(path)

    def open(self, answer="done"):
        self.path.with_suffix(".new").write_text(answer)
        self.path.with_suffix(".new").rename(self.path)

    def over_http(self, server, target="/v1/schedule?format=text"):
        connection = server.connect()
        connection.request("POST", target, self.body)
        return connection

    def over_grpc(self, server, timeout=PATIENCE):
        request = message_type("ScheduleRequest")(cib_bytes=self.body)
        return rpc(server.channel, "Schedule").future(request, timeout=timeout)


@pytest.fixture
def gate(tmp_path):
    return Gate(tmp_path / "gate")


@pytest.fixture
def opened(tmp_path):
    result = Gate(tmp_path / "opened")
    result.open()
    return result


@pytest.fixture
def gated(start):
    return lambda *flags: start("--workers", 1, *flags, program=GATED_SERVER)


def health(server):
    return server.channel.unary_unary("/grpc.health.v1.Health/Check")(b"", timeout=PATIENCE)


def test_overload_is_refused_while_probes_and_accepted_work_go_on(gated, gate):
    server = gated("--queue", 1)
    running = gate.over_http(server)
    wait_until(lambda: server.metric(RUNNING) == 1)
    waiting = gate.over_grpc(server)
    wait_until(lambda: server.metric(WAITING) == 1)

    refused = Response.read(gate.over_http(server))
    assert refused.error == (503, "queue-full") and refused.headers["Retry-After"] == "1"
    assert gate.over_grpc(server).code() == grpc.StatusCode.UNAVAILABLE
    assert server.get("/healthz").status == server.get("/readyz").status == 200
    assert health(server) == SERVING
    wait_until(lambda: server.metric('forebeat_refusals_total{reason="queue-full"}') == 2)

    gate.open()
    assert Response.read(running).text == waiting.result().output == "done"


def test_memory_for_requests_is_bounded(gated, opened):
    server = gated("--max-request-bytes", "100KiB", "--max-buffered-bytes", "100KiB")
    with server.socket() as hog:
        hog.sendall(POST + b"Content-Length: 102400\r\n\r\n" + b" " * 102399)
        wait_until(lambda: server.metric("forebeat_buffered_bytes") == 102399)
        assert Response.read(opened.over_http(server)).error == (503, "buffers-full")
        assert opened.over_grpc(server).code() == grpc.StatusCode.UNAVAILABLE
    wait_until(lambda: server.metric("forebeat_buffered_bytes") == 0)
    assert Response.read(opened.over_http(server)).text == "done"


def test_of_uploads_that_do_not_fit_together_as_many_as_fit_are_answered(start):
    server = start("--max-request-bytes", "200KiB", "--max-buffered-bytes", "1000KiB",
                   program=GATED_SERVER)
    clients = [server.socket() for _ in range(8)]
    for client in clients:
        client.sendall(POST + b"Content-Length: 204800\r\n\r\n" + b" " * 102400)
    wait_until(lambda: server.metric("forebeat_buffered_bytes") == 8 * 102400)

    def finish(client):
        with client:
            for _ in range(10):
                client.sendall(b" " * 10240)
                time.sleep(0.01)
            return client.makefile("rb").readline().split()[1]

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(finish, clients)).count(b"503") <= 3


def test_grpc_uploads_take_turns_and_small_ones_pass(gated, gate, opened):
    server = gated("--max-request-bytes", "256MiB", "--max-buffered-bytes", "256MiB")
    schedule = server.channel.stream_unary("/forebeat.v1.Scheduler/Schedule")

    def arriving():
        wait_until(gate.path.exists)
        yield message_type("ScheduleRequest")(cib_bytes=opened.body).SerializeToString()

    # There is room for one of the largest size, which either of these might be.
    calls = [schedule.future(arriving(), timeout=PATIENCE) for _ in range(2)]
    wait_until(lambda: any(call.done() for call in calls))
    assert opened.over_grpc(server).result().output == "done"
    gate.open()
    assert {call.code() for call in calls} == {grpc.StatusCode.OK, grpc.StatusCode.UNAVAILABLE}


@pytest.mark.parametrize("target, lane", [("/v1/schedule?format=text", "interactive"),
                                          ("/v1/sweep?format=jsonl", "batch")])
def test_a_short_request_passes_long_ones(gated, gate, opened, target, lane):
    server = gated("--batch-workers", 1)
    long_ones = [gate.over_http(server, target) for _ in range(3)]
    wait_until(lambda: server.metric(f'forebeat_queue_depth{{lane="{lane}"}}') == 2)
    # The later ones make a long request give way.
    for _ in range(2):
        whole = Response.read(opened.over_http(server, target)).text
        assert "done" in whole
    assert opened.over_grpc(server).result().output == "done"
    gate.open()
    assert [Response.read(each).text for each in long_ones] == [whole] * 3


@pytest.mark.parametrize("target", ["/v1/schedule?format=text", "/v1/sweep?format=jsonl"])
def test_a_client_that_half_closes_gets_its_answer(gated, gate, opened, target):
    server = gated()
    client = gate.over_http(server, target)
    client.sock.shutdown(socket.SHUT_WR)
    time.sleep(0.5)  # Time enough for the server to take it for gone.
    gate.open()
    assert Response.read(client).text == Response.read(opened.over_http(server, target)).text


def test_a_client_that_leaves_a_stream_stops_the_work(gated, gate):
    server = gated()
    client = gate.over_http(server, "/v1/sweep?format=jsonl")
    with client.getresponse() as lines:
        lines.readline()
    client.close()
    wait_until(lambda: server.metric('forebeat_in_flight_requests{lane="batch"}') == 0)


def test_connections_are_bounded(gated):
    server = gated("--max-connections", 1)
    first = server.connect()
    first.request("GET", "/healthz")
    assert Response.read(first).status == 200
    with server.socket() as second:
        assert second.recv(1) == b""
    first.close()


def test_sweeps_do_not_starve_small_requests(gated, gate, opened):
    server = gated("--batch-workers", 1)
    sweeps = [gate.over_http(server, "/v1/sweep?format=text") for _ in range(3)]
    wait_until(lambda: server.metric('forebeat_queue_depth{lane="batch"}') == 2)
    assert Response.read(opened.over_http(server)).text == "done"
    gate.open()
    assert [Response.read(each).text for each in sweeps] == ["done"] * 3


def test_the_time_limit_stops_the_work(gated, gate):
    server = gated("--timeout", "300ms")
    assert Response.read(gate.over_http(server)).status == 504
    assert gate.over_grpc(server).code() == grpc.StatusCode.DEADLINE_EXCEEDED


def test_a_clients_deadline_stops_the_work(gated, gate, opened):
    server = gated()
    assert gate.over_grpc(server, timeout=0.3).code() == grpc.StatusCode.DEADLINE_EXCEEDED
    assert opened.over_grpc(server).result().output == "done"


def test_a_vanished_client_stops_the_work(gated, gate):
    server = gated()
    for begin, leave in [(gate.over_http, "close"), (gate.over_grpc, "cancel")]:
        client = begin(server)
        wait_until(lambda: server.metric(RUNNING) == 1)
        getattr(client, leave)()
        wait_until(lambda: server.metric(RUNNING) == 0)
    wait_until(lambda: [each["status"] for each in server.events("request")] == ["CANCELLED"] * 2)


def test_slow_clients_hold_no_worker(gated, opened):
    server = gated()
    with server.socket() as slow:
        slow.sendall(POST + b"Content-Length: 10\r\n\r\n<")
        wait_until(lambda: server.metric("forebeat_buffered_bytes") == 1)
        assert Response.read(opened.over_http(server)).text == "done"


@pytest.mark.parametrize("sent, expected", [
    (b"", b""),
    (b"POST /v1/sched", b"HTTP/1.1 408"),
    (POST + b"Content-Length: 10\r\n\r\n<", b"HTTP/1.1 408"),
])
def test_slow_and_idle_clients_time_out(gated, sent, expected):
    server = gated("--io-timeout", "200ms", "--idle-timeout", "1s")
    with server.socket() as slow:
        slow.sendall(sent)
        assert slow.makefile("rb").read()[:12] == expected


def test_a_client_that_stops_reading_is_dropped(gated, gate):
    server = gated("--io-timeout", "200ms")
    gate.open("x" * 30_000_000)
    stalled = gate.over_http(server)
    wait_until(lambda: server.events("request"))
    assert server.events("request")[0]["status"] == "CANCELLED"
    wait_until(lambda: server.metric("forebeat_buffered_bytes") == 0)
    stalled.close()


def test_a_grpc_client_that_never_sends_is_dropped(gated, gate):
    server = gated("--timeout", "200ms")

    def nothing():
        wait_until(gate.path.exists)
        yield b""

    call = server.channel.stream_unary("/forebeat.v1.Scheduler/Schedule").future(nothing())
    assert call.code() == grpc.StatusCode.CANCELLED
    gate.open()
    wait_until(lambda: server.metric('forebeat_refusals_total{reason="slow-client"}') == 1)


def test_streams_arrive_as_they_are_made(gated, gate):
    server = gated()
    lines = gate.over_http(server, "/v1/sweep?format=jsonl").getresponse()
    messages = server.call("Sweep", cib_bytes=gate.body)
    assert json.loads(lines.readline())["total"] == next(messages).total == 1
    gate.open()
    assert [json.loads(line)["output"] for line in lines] == ["done"]
    assert [message.output for message in messages] == ["done"]

    whole = server.post("/v1/sweep", gate.body).json
    assert (whole["total"], whole["output"]) == (1, "done")


def test_a_stream_that_fails_ends_with_its_error(gated, gate):
    server = gated("--batch-timeout", "500ms")
    first, last = server.post("/v1/sweep?format=jsonl", gate.body).text.splitlines()
    assert json.loads(first)["total"] == 1
    assert json.loads(last)["error"]["status"] == "DEADLINE_EXCEEDED"
    assert server.post("/v1/sweep", gate.body).status == 504


def test_sigterm_finishes_what_was_accepted(gated, gate):
    server = gated("--drain-delay", "3s")
    idle = server.socket()
    watch = server.channel.unary_stream("/grpc.health.v1.Health/Watch")(b"")
    assert next(watch) == SERVING
    over_http, over_grpc = gate.over_http(server), gate.over_grpc(server)
    wait_until(lambda: server.metric(RUNNING) == server.metric(WAITING) == 1)

    server.process.send_signal(signal.SIGTERM)
    assert next(watch) == NOT_SERVING
    assert (server.get("/readyz").status, server.get("/healthz").status) == (503, 200)
    assert idle.recv(1) == b""
    with pytest.raises(ConnectionRefusedError):
        server.socket()

    gate.open()
    response = Response.read(over_http)
    assert (response.text, response.headers["Connection"]) == ("done", "close")
    assert over_grpc.result().output == "done"
    assert server.process.wait(PATIENCE) == 0
