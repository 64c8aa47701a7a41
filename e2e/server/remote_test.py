"""forebeat --server, against the real server and against stand-ins that misbehave."""

import os
import pty
import socket
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor

import grpc
import pytest

from harness import FOREBEAT, PATIENCE, POSTGRES, message_type, output_of, run, wait_until

SUITE = """version: 1
checks:
  - {name: stays, for_each_node: true, when: {node_fail: $node}, expect: {untouched: vip}}
"""


def seen(result):
    return result.returncode, result.stdout, result.stderr


@pytest.mark.parametrize("words", [
    ["plan", POSTGRES, "--node-fail", "node1", "--color", "always"],
    ["plan", POSTGRES, "--standby", "nod1", "--format", "json"],
    ["explain", POSTGRES, "db", "--standby", "node1"],
    ["explain", POSTGRES, "vip", "--format", "json"],
    ["explain", "-", "vip"],
    ["sweep", POSTGRES, "--depth", "2"],
    ["diff", POSTGRES, POSTGRES.with_name("drbd-nfs.xml")],
    ["validate", POSTGRES, "--strict"],
    ["check", "-", "--cib", POSTGRES, "--cib", "absent.xml"],
    ["check", "--init", POSTGRES],
    ["simulate", "-x", POSTGRES, "-SsUA", "-f", "node1"],
    ["simulate", "-x", POSTGRES, "-Q", "-G", "-", "-D", "-", "-d", "node2"],
    ["simulate", "-x", POSTGRES, "-R", "--output-as=xml"],
    ["simulate", "-x", POSTGRES, "-S", "-f", "nod1"],
    ["simulate", "-p"],
], ids=lambda words: " ".join(os.path.basename(word) for word in words))
def test_a_server_changes_nothing(server, words):
    local = run(FOREBEAT, *words, input=SUITE)
    assert local.stdout or local.stderr
    answered = len(server.events("request"))
    assert seen(run(FOREBEAT, *words, "--server", server.grpc_address, input=SUITE)) == seen(local)
    wait_until(lambda: len(server.events("request")) > answered)


def test_simulate_shows_times_in_the_callers_zone(server, tmp_path):
    summer = 1782907200  # 2026-07-01 12:00 UTC.
    failure = ('<transient_attributes id="1"><instance_attributes id="failures">'
               '<nvpair id="n" name="fail-count-vip#start_0" value="1"/>'
               f'<nvpair id="t" name="last-failure-vip#start_0" value="{summer}"/>'
               '</instance_attributes></transient_attributes>')
    (tmp_path / "cib.xml").write_text(POSTGRES.read_text().replace("<lrm ", failure + "<lrm ", 1))
    shown = output_of(FOREBEAT, "--server", server.grpc_address, "simulate", "-c",
                      "-x", tmp_path / "cib.xml", env={"TZ": "CET-1CEST,M3.5.0,M10.5.0/3"})
    assert "Jul  1 14:00:00 2026" in shown


def test_the_environment_names_the_server_and_token(start, tmp_path):
    (tmp_path / "tokens").write_text("open-sesame\n")
    address = start("--token-file", tmp_path / "tokens").grpc_address
    environment = {"FOREBEAT_SERVER": address}
    assert run(FOREBEAT, "plan", POSTGRES, env=environment).returncode == 2
    assert run(FOREBEAT, "simulate", "-x", POSTGRES, env=environment).returncode == 102
    output_of(FOREBEAT, "plan", POSTGRES, env={**environment, "FOREBEAT_TOKEN": "open-sesame"})


@pytest.fixture
def stand_in():
    """Starts gRPC servers whose every method is `behave(context, calls so far)`, a generator."""
    servers = []

    def start_server(behave):
        calls = []

        def handle(request, context):
            calls.append(context.time_remaining())
            return behave(context, len(calls))

        class Handler(grpc.GenericRpcHandler):
            def service(self, details):
                return grpc.unary_stream_rpc_method_handler(handle)

        servers.append(grpc.server(ThreadPoolExecutor(2), [Handler()]))
        port = servers[-1].add_insecure_port("127.0.0.1:0")
        servers[-1].start()
        return f"127.0.0.1:{port}", calls

    yield start_server
    for each in servers:
        each.stop(0)


@pytest.fixture
def closed_port():
    """An address of our own at which nothing listens."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield f"127.0.0.1:{held.getsockname()[1]}"


def passes(context, calls):
    yield message_type("ValidateResponse")(passed=True).SerializeToString()


def validate(address, *flags):
    return run(FOREBEAT, "validate", POSTGRES, "--server", address, *flags)


def test_an_unavailable_server_is_tried_again(stand_in):
    def busy_twice(context, calls):
        if calls <= 2:
            context.abort(grpc.StatusCode.UNAVAILABLE, "busy")
        yield from passes(context, calls)

    address, calls = stand_in(busy_twice)
    assert (validate(address).returncode, len(calls)) == (0, 3)


@pytest.mark.parametrize("code, begun", [(grpc.StatusCode.INTERNAL, False),
                                         (grpc.StatusCode.RESOURCE_EXHAUSTED, False),
                                         (grpc.StatusCode.UNAVAILABLE, True)])
def test_nothing_else_is(stand_in, code, begun):
    def fails(context, calls):
        if begun:
            yield from passes(context, calls)
        context.abort(code, "no")

    address, calls = stand_in(fails)
    assert (validate(address).returncode, len(calls)) == (2, 1)


def test_an_empty_answer_is_not_a_pass(stand_in):
    address, _ = stand_in(lambda context, calls: iter(()))
    assert "did not answer as forebeatd does" in validate(address).stderr


def test_the_deadline_reaches_the_server_and_ends_the_call(stand_in):
    def hangs(context, calls):
        ended = threading.Event()
        context.add_callback(ended.set)
        ended.wait(PATIENCE)
        yield b""

    address, calls = stand_in(hangs)
    result = validate(address, "--timeout", "2s")
    assert result.returncode == 2 and "did not answer in time" in result.stderr
    assert calls[0] < 3


def test_calls_are_spread_and_pass_over_a_dead_address(stand_in, closed_port):
    (first, first_calls), (second, second_calls) = stand_in(passes), stand_in(passes)
    for _ in range(30):
        assert validate(f"{first},{closed_port},{second}").returncode == 0
    assert first_calls and second_calls and len(first_calls + second_calls) == 30


SHARED_SUITE = """version: 1
checks:
  - name: losing $node
    for_each_node: true
    when: [{node_fail: $node}, {node_up: node9}]
    expect: [nothing_lost]
  - name: standby of $node
    for_each_node: true
    when: [{standby: $node}, {unstandby: node2}]
    expect: [{untouched: vip}]
"""


@pytest.mark.parametrize("form", ["text", "json", "jsonl"])
def test_replicas_share_a_sweep_or_suite_and_give_the_same_output(start, closed_port, tmp_path,
                                                                  form):
    (tmp_path / "suite.yaml").write_text(SHARED_SUITE)
    replicas = [start(), start()]
    addresses = ",".join([replicas[0].grpc_address, closed_port, replicas[1].grpc_address])
    for words in (["sweep", POSTGRES], ["sweep", POSTGRES, "--ban", "vip@node2", "--depth", "2",
                                        "--ban", "vip@node3"],
                  ["check", tmp_path / "suite.yaml", "--cib", POSTGRES]):
        alone = run(FOREBEAT, *words, "--format", form)
        shared = run(FOREBEAT, *words, "--format", form, "--server", addresses)
        assert alone.stdout
        assert (shared.returncode, shared.stdout) == (alone.returncode, alone.stdout)
    for replica in replicas:
        wait_until(lambda: {each["method"] for each in replica.events("request")}
                   == {"Sweep", "Check"})


def test_the_share_of_a_replica_that_dies_goes_to_another(server):
    def die_on_the_way(request, context):
        yield message_type("SweepResponse")(done=1, results=[{"name": "made up"}])
        context.abort(grpc.StatusCode.UNAVAILABLE, "gone")

    dying = grpc.server(ThreadPoolExecutor(2), [grpc.method_handlers_generic_handler(
        "forebeat.v1.Scheduler", {"Sweep": grpc.unary_stream_rpc_method_handler(
            die_on_the_way, response_serializer=lambda message: message.SerializeToString())})])
    port = dying.add_insecure_port("127.0.0.1:0")
    dying.start()
    shared = output_of(FOREBEAT, "sweep", POSTGRES, "--format", "json", "--server",
                       f"127.0.0.1:{port},{server.grpc_address}")
    dying.stop(None)
    assert shared == output_of(FOREBEAT, "sweep", POSTGRES, "--format", "json")


def test_no_server_is_no_answer(closed_port):
    result = validate(closed_port, "--timeout", "1s")
    assert result.returncode == 2
    assert f"cannot reach a gRPC server at {closed_port}" in result.stderr


def test_the_certificate_must_bear_the_name_that_was_given(start, tmp_path):
    certificate, key = tmp_path / "server.crt", tmp_path / "server.key"
    output_of("openssl", "req", "-x509", "-newkey", "ed25519", "-nodes", "-subj", "/CN=server",
              "-addext", "subjectAltName=IP:127.0.0.1", "-keyout", key, "-out", certificate)
    address = start("--tls-cert", certificate, "--tls-key", key).grpc_address
    assert validate(address, "--tls-ca", certificate).returncode == 0
    # This spelling resolves to the same address.
    other_name = address.replace("127.0.0.1", "127.1")
    assert validate(other_name, "--tls-ca", certificate, "--timeout", "1s").returncode == 2
    assert validate(address, "--tls", "--timeout", "1s").returncode == 2


def test_beyond_loopback_nothing_is_sent_in_the_clear_unless_that_is_asked_for(stand_in):
    address, calls = stand_in(passes)
    # Linux takes this address for the machine itself, but it is not one of loopback.
    beyond = address.replace("127.0.0.1", "0.0.0.0")

    def validate_with(*flags, **variables):
        return run(FOREBEAT, "validate", POSTGRES, *flags,
                   env={"FOREBEAT_SERVER": beyond, "FOREBEAT_TOKEN": "t", **variables})

    refused = validate_with("--timeout", "1s")
    assert refused.returncode == 2 and "--plaintext" in refused.stderr
    assert validate_with("--timeout", "1s", FOREBEAT_PLAINTEXT="1", FOREBEAT_TLS="1").returncode
    assert "does not go with" in validate_with("--plaintext", "--tls").stderr
    assert "true or false" in validate_with(FOREBEAT_PLAINTEXT="perhaps").stderr
    assert calls == []
    assert validate_with("--plaintext", FOREBEAT_TLS="1").returncode == 0
    assert validate_with(FOREBEAT_PLAINTEXT="true").returncode == 0


@pytest.mark.parametrize("command, answer, progress", [
    ("sweep", {"total": 8, "done": 3}, b"3 of 8 failures tried ("),
    ("plan", {}, b"planning ("),
    ("validate", {}, b"validating ("),
])
def test_a_slow_run_shows_progress_on_a_terminal(stand_in, command, answer, progress):
    shown = threading.Event()

    def slow(context, calls):
        yield message_type(f"{command.title()}Response")(**answer).SerializeToString()
        shown.wait(PATIENCE)

    ours, theirs = pty.openpty()
    with subprocess.Popen([FOREBEAT, command, POSTGRES, "--server", stand_in(slow)[0]],
                          stdout=subprocess.DEVNULL, stderr=theirs, env={"TERM": "xterm"}):
        os.close(theirs)
        screen = b""
        while progress not in screen:
            screen += os.read(ours, 4096)
        shown.set()
    assert (screen + os.read(ours, 4096)).endswith(b"\r\033[K")
    os.close(ours)
