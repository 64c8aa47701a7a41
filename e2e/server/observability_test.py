"""Logs, metrics, and the alerts and panels that read them."""

import re

import pytest

from harness import ROOT, message_type, output_of, rpc, wait_until
from monitoring import grafana_queries


@pytest.fixture
def used(start, cib):
    server = start()
    server.post("/v1/schedule?node_fail=node1", cib, {"X-Request-Id": "build-17"})
    wait_until(lambda: server.events("request"))
    return server


def test_each_request_is_one_log_line_with_the_id_that_it_returns(used, cib):
    failed = used.post("/v1/schedule", b"<", {"X-Request-Id": 'not "plain"'})
    _, call = rpc(used.channel, "Schedule").with_call(
        message_type("ScheduleRequest")(cib_bytes=cib))
    used.get("/healthz")
    wait_until(lambda: len(used.events("request")) >= 3)

    assert failed.headers["X-Request-Id"] == failed.json["error"]["requestId"] != 'not "plain"'
    assert {line["request_id"]: (line["transport"], line["method"], line["status"])
            for line in used.events("request")} == {
        "build-17": ("http", "Schedule", "OK"),
        failed.headers["X-Request-Id"]: ("http", "Schedule", "INVALID_ARGUMENT"),
        dict(call.initial_metadata())["x-request-id"]: ("grpc", "Schedule", "OK")}


def test_metrics_count_the_work(used, cib):
    labels = '{method="Schedule",status="OK",transport="http"}'
    assert used.metric("forebeat_requests_total" + labels) == 1
    assert used.metric("forebeat_request_duration_seconds_count" + labels) == 1
    assert used.metric('forebeat_input_bytes_sum{method="Schedule"}') == len(cib)
    assert used.metric("forebeat_graph_actions_sum") > 10
    for stage in ("read", "placement"):
        assert used.metric(f'forebeat_stage_duration_seconds_count{{stage="{stage}"}}') == 1


def test_clients_cannot_invent_labels(used):
    used.get("/invented")
    wait_until(lambda: len(used.events("request")) == 2)
    assert "invented" not in used.get("/metrics").text + used.log


def test_promtool_accepts_the_metrics_and_the_alerts(used, tool):
    output_of(tool("promtool"), "check", "metrics", input=used.get("/metrics").text)
    output_of(tool("promtool"), "test", "rules", ROOT / "deploy/prometheus/alerts_test.yaml")


def test_panels_alerts_and_docs_name_real_metrics(used):
    served = used.get("/metrics").text
    real = set(re.findall(r"^[a-z_]+", served, re.M))

    def named(text):
        return set(re.findall(r"\b(?:forebeat|process)_[a-z_]+", text))

    for query in grafana_queries()[0]:
        assert named(query) and named(query) <= real
    assert named((ROOT / "deploy/prometheus/alerts.yaml").read_text()) <= real
    families = set(re.findall(r"^# TYPE (\S+)", served, re.M))
    assert named((ROOT / "docs/operations.md").read_text()) == families
