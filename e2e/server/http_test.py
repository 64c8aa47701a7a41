"""HTTP itself: routes, negotiation, framing and the API's description."""

import email.utils
import json
import re

import pytest

from harness import POST, Response, message_type


@pytest.mark.parametrize("accept, media_type", [
    ("*/*", "application/json"),
    ("application/xml", "application/xml"),
    ("text/vnd.graphviz", "text/vnd.graphviz"),
    ("application/json;q=0.5, Text/Plain", "text/plain"),
    ("application/json, text/plain, */*", "application/json"),
])
def test_accept_chooses_the_format(server, cib, accept, media_type):
    response = server.post("/v1/schedule", cib, {"Accept": accept})
    assert response.headers.get_content_type() == media_type


def test_the_format_parameter_beats_accept(server, cib):
    response = server.post("/v1/schedule?format=dot", cib, {"Accept": "application/xml"})
    assert "digraph" in response.text


@pytest.mark.parametrize("body, content_type, hint", [
    (b'{"cib": "<cib/>"}', "application/x-www-form-urlencoded", "application/json"),
    (b"<cib/>", "application/json", "application/xml"),
    (b"--x\r\n", "multipart/form-data; boundary=x", "--data-binary"),
])
def test_a_mislabelled_body_says_what_to_send(server, body, content_type, hint):
    response = server.post("/v1/schedule", body, {"Content-Type": content_type})
    assert response.error == (415, "unsupported-media-type") and hint in response.text


def test_wrong_paths_and_verbs(server):
    missing = server.post("/v1/schedul", b"")
    assert missing.error == (404, "unknown-path") and "'/v1/schedule'" in missing.text
    wrong = server.get("/v1/schedule")
    assert wrong.error == (405, "method-not-allowed") and wrong.headers["Allow"] == "POST"
    assert server.get("/../WORKSPACE").status == 404


def test_one_connection_carries_many_requests(server, cib):
    connection = server.connect()
    statuses = []
    for verb, target, body in [("POST", "/v1/schedule", b"<"), ("HEAD", "/openapi.json", None),
                               ("POST", "/v1/schedule", iter([cib[:100], cib[100:]]))]:
        connection.request(verb, target, body)
        statuses.append(Response.read(connection).status)
        assert connection.sock is not None
    assert statuses == [400, 200, 200]


def test_pipelined_requests_are_answered_in_order(server, cib):
    with server.socket() as client:
        client.sendall(POST + b"Content-Length: %d\r\n\r\n" % len(cib) + cib
                       + b"GET /nothing HTTP/1.0\r\n\r\n")
        assert re.findall(rb"HTTP/1.1 (\d+)", client.makefile("rb").read()) == [b"200", b"404"]


@pytest.mark.parametrize("sent, code", [
    (b"PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n", b"400"),
    (POST + b"Content-Length: many\r\n\r\n", b"400"),
    (POST + b"Transfer-Encoding: chunked\r\n\r\nzz\r\n", b"400"),
    (b"GET /?" + b"a" * 70_000 + b" HTTP/1.1\r\n\r\n", b"431"),
], ids=["http2", "length", "chunk", "long"])
def test_broken_http_gets_an_error(server, sent, code):
    with server.socket() as client:
        client.sendall(sent)
        assert client.makefile("rb").read().startswith(b"HTTP/1.1 " + code)


def codes(answers):
    return [int(code) for code in re.findall(rb"HTTP/1.1 (\d+)", answers)]


@pytest.mark.parametrize("start, code", [
    (POST + b"Transfer-Encoding: gzip\r\n", 400),
    (POST + b"Transfer-Encoding: chunked, gzip\r\n", 400),
    (POST + b"Transfer-Encoding: gzip\r\nContent-Length: 0\r\n", 400),
    (POST + b"Transfer-Encoding: gzip, chunked\r\n", 501),
    (POST + b"Transfer-Encoding: gzip\r\nTransfer-Encoding: chunked\r\n", 501),
    (b"GET /healthz HTTP/1.0\r\nTransfer-Encoding: chunked\r\n", 400),
    (b"GET /healthz HTTP/1.1\r\n", 400),
    (b"GET /healthz HTTP/1.1\r\nHost: localhost\r\nHost: localhost\r\n", 400),
    (b"GET /healthz HTTP/1.1\r\nHost: local host\r\n", 400),
])
def test_nothing_is_run_after_a_header_that_cannot_be_trusted(server, start, code):
    answers = server.exchange(start + b"\r\nGET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n")
    assert codes(answers) == [code] and b"Connection: close" in answers


def test_a_target_may_be_a_whole_url(server, cib):
    whole = server.post(f"{server.url}/v1/schedule?format=dot", cib, {"Host": "example.com"})
    assert "digraph" in whole.text
    assert server.get(server.url).status == 200
    assert server.request("OPTIONS", "*").status == 204


def test_every_response_is_dated(server):
    for target in ("/healthz", "/nothing"):
        assert email.utils.parsedate_to_datetime(server.get(target).headers["Date"]).tzinfo


@pytest.mark.parametrize("version, expected", [(b"1.1", [100, 200]), (b"1.0", [200])])
def test_only_http_1_1_is_told_to_continue(server, cib, version, expected):
    head = POST.replace(b"1.1", version) + b"Expect: 100-continue\r\nContent-Length: %d\r\n\r\n"
    assert codes(server.exchange(head % len(cib) + cib)) == expected


def test_the_dashboard_is_served_under_a_strict_policy(server):
    page = server.get("/")
    assert page.headers.get_content_type() == "text/html"
    assert "default-src 'none'" in page.headers["Content-Security-Policy"]
    assert server.get("/app.js").headers.get_content_type() == "text/javascript"
    assert server.get("/", {"If-None-Match": page.headers["ETag"]}).status == 304


def test_openapi_lists_exactly_the_real_routes(server):
    paths = server.get("/openapi.json").json["paths"]
    service = message_type("Error").DESCRIPTOR.file.pool.FindServiceByName("forebeat.v1.Scheduler")
    assert {path for path in paths if "post" in paths[path]} == {
        "/v1/" + method.name.lower() for method in service.methods}
    for path, verbs in paths.items():
        if "get" in verbs:
            assert server.get(path).status == 200
            continue
        assert verbs["post"]["description"]
        for parameter in verbs["post"]["parameters"]:
            error = server.post(f"{path}?{parameter['name']}", b"").json.get("error", {})
            assert error.get("code") not in ("unknown-parameter", "unknown-path")


def test_openapi_describes_real_answers(server, cib):
    document = server.get("/openapi.json").json
    schemas = document["components"]["schemas"]
    assert set(re.findall(r'"#/components/schemas/([^"]+)"', json.dumps(document))) == set(schemas)

    def check(value, schema):
        schema = schema.get("allOf", [schema])[0]
        schema = schemas[schema["$ref"].rpartition("/")[2]] if "$ref" in schema else schema
        types = {"object": dict, "array": list, "string": str, "boolean": bool, "integer": int}
        assert isinstance(value, types[schema["type"]]) and value in schema.get("enum", [value])
        for item in value if isinstance(value, list) else []:
            check(item, schema["items"])
        for name in value if isinstance(value, dict) else []:
            check(value[name], schema.get("additionalProperties") or schema["properties"][name])

    answer = server.post("/v1/schedule?node_fail=node1&show_scores&show_parameters", cib)
    check(answer.json, schemas["ScheduleResponse"])
    check(server.post("/v1/schedule", b"").json, schemas["ErrorResponse"])
