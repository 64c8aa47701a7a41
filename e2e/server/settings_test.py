"""Flags, environment variables and the limits that they set."""

import gzip
import re

import grpc
import pytest

from harness import FOREBEATD, ROOT, output_of, run

LOOPBACK = ["--http", "127.0.0.1:0", "--grpc", "127.0.0.1:0"]


@pytest.mark.parametrize("flags, hint", [
    (["--http", "8080"], "HOST:PORT"),
    (["--http", "off", "--grpc", "off"], "both off"),
    (["--http", ":0"], "--allow-unauthenticated"),
    (["--grpc", "0.0.0.0:0"], "--allow-unauthenticated"),
    (["--workers", "0"], "--workers"),
    (["--queue", "-1"], "--queue"),
    (["--timeout", "30"], "such as 30s"),
    (["--max-request-bytes", "lots"], "--max-request-bytes"),
    (["--max-request-bytes", "0"], "--max-request-bytes"),
    (["--max-buffered-bytes", "1MiB"], "at least"),
    (["--allow-origin", "*"], "not one origin"),
    (["--token-file", "missing"], "cannot read missing"),
    (["--token-file", "/dev/null"], "empty"),
    (["--tls-key", "/dev/null"], "both"),
    (["--wrokers", "2"], "--wrokers"),
])
def test_a_bad_flag_stops_the_start(flags, hint):
    result = run(FOREBEATD, *LOOPBACK, *flags)
    assert result.returncode == 2 and hint in result.stderr


@pytest.mark.parametrize("transport", ["http", "grpc"])
def test_a_port_in_use_is_an_error(server, transport):
    address = getattr(server, transport + "_address")
    result = run(FOREBEATD, *LOOPBACK, "--" + transport, address)
    assert result.returncode == 1 and address in result.stderr


def test_the_environment_sets_what_flags_do_not(start):
    workers = 'forebeat_workers{lane="interactive"}'
    environment = {"FOREBEATD_WORKERS": "7"}
    assert start(environment=environment).metric(workers) == 7
    assert start("--workers", 5, environment=environment).metric(workers) == 5


@pytest.mark.parametrize("environment", [
    {"FOREBEATD_TIMEOUT": "soon"},
    {"FOREBEATD_HTTP": ":0", "FOREBEATD_ALLOW_UNAUTHENTICATED": "false"},
])
def test_the_environment_is_checked_like_flags(environment):
    assert run(FOREBEATD, "--grpc", "off", env=environment).returncode == 2


def test_every_flag_is_documented():
    flags = set(re.findall(r"^ +(--[a-z-]+)", output_of(FOREBEATD, "--help"), re.M))
    table = (ROOT / "docs/operations.md").read_text()
    assert flags - {"--version"} == set(re.findall(r"^\| `(--[a-z-]+)", table, re.M))


@pytest.mark.parametrize("flag, value, code", [
    ("--max-request-bytes", "1KiB", 413),
    ("--max-response-bytes", "1KiB", 422),
    ("--max-run-memory", "1KiB", 422),
    ("--max-depth", 4, 422),
    ("--max-attributes", 3, 422),
    ("--max-instances", 2, 422),
    ("--max-steps", 1, 422),
])
def test_each_limit_refuses_on_both_transports(start, cib, flag, value, code):
    server = start(flag, value)
    response = server.post("/v1/schedule?node_fail=node1", cib)
    assert response.status == code and "limit" in response.json["error"]["message"]
    with pytest.raises(grpc.RpcError) as failure:
        server.call("Schedule", cib_bytes=cib, node_fail=["node1"])
    assert failure.value.code() == grpc.StatusCode.RESOURCE_EXHAUSTED


def test_the_size_limit_holds_however_the_bytes_come(start, cib):
    server = start("--max-request-bytes", "100KiB")
    large = cib + b" " * 3_000_000
    assert server.post("/v1/schedule", large).error == (413, "request-too-large")
    assert server.post("/v1/schedule", iter([large])).error == (413, "request-too-large")
    assert server.post("/v1/schedule", gzip.compress(large)).error == (413, "size-limit")
    with pytest.raises(grpc.RpcError) as failure:
        server.call("Schedule", cib_bytes=large)
    assert failure.value.code() == grpc.StatusCode.RESOURCE_EXHAUSTED
    assert server.post("/v1/schedule", cib).status == 200


def test_scenarios_are_limited(start, cib):
    assert start("--max-scenarios", 2).post("/v1/sweep", cib).status == 422
