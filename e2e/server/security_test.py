"""TLS, tokens, origins, and where passwords may go."""

import json
import ssl

import grpc
import pytest

from harness import (FOREBEAT, FOREBEATD, PATIENCE, POSTGRES, message_type, output_of, rpc, run,
                     wait_until)

SECRET = "planted-7c1e"


@pytest.fixture(scope="module")
def keys(tmp_path_factory):
    """Self-signed certificates: server.crt with server.key, and so on."""
    folder = tmp_path_factory.mktemp("keys")
    for name in ("server", "client", "stranger"):
        output_of("openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256",
                  "-nodes", "-subj", f"/CN={name}", "-addext", "subjectAltName=IP:127.0.0.1",
                  "-keyout", folder / f"{name}.key", "-out", folder / f"{name}.crt")
    return folder


def tls_flags(keys):
    return "--tls-cert", keys / "server.crt", "--tls-key", keys / "server.key"


def accepts(server, cib, keys, client=None):
    """Whether HTTP and gRPC answer over TLS."""
    server.tls = ssl.create_default_context(cafile=keys / "server.crt")
    identity = []
    if client:
        server.tls.load_cert_chain(keys / f"{client}.crt", keys / f"{client}.key")
        identity = [(keys / f"{client}.{kind}").read_bytes() for kind in ("key", "crt")]
    try:
        over_http = server.post("/v1/schedule", cib).status == 200
    except OSError:
        over_http = False
    credentials = grpc.ssl_channel_credentials((keys / "server.crt").read_bytes(), *identity)
    with grpc.secure_channel(server.grpc_address, credentials) as channel:
        request = message_type("ScheduleRequest")(cib_bytes=cib)
        call = rpc(channel, "Schedule").future(request, timeout=PATIENCE)
        return over_http, call.code() == grpc.StatusCode.OK


def test_tls_covers_both_transports(start, cib, keys):
    server = start(*tls_flags(keys))
    with pytest.raises(OSError):
        server.get("/healthz")
    with pytest.raises(grpc.RpcError):
        server.call("Schedule", cib_bytes=cib)
    assert accepts(server, cib + b" " * 1_000_000, keys) == (True, True)


def test_client_certificates(start, cib, keys):
    server = start(*tls_flags(keys), "--tls-client-ca", keys / "client.crt")
    assert accepts(server, cib, keys) == (False, False)
    assert accepts(server, cib, keys, "stranger") == (False, False)
    assert accepts(server, cib, keys, "client") == (True, True)


def test_a_key_of_another_certificate_stops_the_start(keys):
    result = run(FOREBEATD, *tls_flags(keys), "--tls-key", keys / "client.key")
    assert result.returncode == 2 and "does not belong" in result.stderr


def test_tokens_guard_the_methods_alone(start, cib, tmp_path):
    (tmp_path / "tokens").write_bytes(b"\xef\xbb\xbf# pipeline\r\nfirst\r\n\r\n  second \r\n")
    server = start("--token-file", tmp_path / "tokens")
    request = message_type("ScheduleRequest")(cib_bytes=cib)
    for value, good in [("Bearer first", True), ("bearer second", True), ("Bearer firs", False),
                        ("Bearer", False), ("Basic first", False), (None, False)]:
        headers = {"authorization": value} if value else {}
        assert server.post("/v1/schedule", cib, headers).status == (200 if good else 401)
        call = rpc(server.channel, "Schedule").future(request, metadata=list(headers.items()))
        assert call.code() == (grpc.StatusCode.OK if good else grpc.StatusCode.UNAUTHENTICATED)
    assert {server.get(path).status for path in ("/", "/healthz", "/readyz", "/metrics")} == {200}
    assert "first" not in server.log


def test_the_command_line_uses_tls_and_tokens(start, keys, tmp_path):
    (tmp_path / "tokens").write_text("only\n")
    server = start(*tls_flags(keys), "--tls-client-ca", keys / "client.crt",
                   "--token-file", tmp_path / "tokens")
    local = [FOREBEAT, "validate", POSTGRES]
    remote = [*local, "--server", server.grpc_address, "--tls-ca", keys / "server.crt",
              "--tls-cert", keys / "client.crt", "--tls-key", keys / "client.key"]
    assert run(*remote).returncode == 2
    assert output_of(*remote, "--token-file", tmp_path / "tokens") == output_of(*local)
    variables = {"FOREBEAT_TOKEN": "only", "FOREBEAT_TLS_CA": keys / "server.crt",
                 "FOREBEAT_TLS_CERT": keys / "client.crt", "FOREBEAT_TLS_KEY": keys / "client.key"}
    assert output_of(*local, "--server", server.grpc_address, env=variables) == output_of(*local)
    assert output_of(*local, env=variables) == output_of(*local)


def test_only_listed_origins_may_read_answers(server, start, cib):
    allow = "Access-Control-Allow-Origin"
    ours = {"Origin": "https://ops.example.com"}
    assert allow not in server.post("/v1/schedule", cib, ours).headers

    listing = start("--allow-origin", "http://other.example,https://Ops.example.com:443/")
    assert listing.post("/v1/schedule", cib, ours).headers[allow] == ours["Origin"]
    preflight = listing.request("OPTIONS", "/v1/schedule", None, ours)
    assert (preflight.status, preflight.headers[allow]) == (204, ours["Origin"])
    assert allow not in listing.post("/v1/schedule", cib, {"Origin": "https://example.com"}).headers


@pytest.mark.parametrize("headers, code", [
    ({"Host": "rebound.example:8080"}, "foreign-host"),
    ({"Host": "127.0.0.1.example"}, "foreign-host"),
    ({"Origin": "https://example.com"}, "foreign-origin"),
    ({"Origin": "http://localhost:3000", "Host": "localhost:8080"}, "foreign-origin"),
    ({"Origin": "null"}, "foreign-origin"),
])
def test_an_open_server_on_loopback_refuses_other_sites(server, cib, headers, code):
    assert server.post("/v1/schedule", cib, headers).error == (403, code)
    assert server.get("/metrics", headers).status == 403
    assert server.get("/readyz", headers).status == 200


def test_its_own_pages_a_named_proxy_and_a_token_get_in(server, start, cib, tmp_path):
    for host in ("localhost:1", "[::1]:1", "127.0.0.1"):
        headers = {"Host": host, "Origin": f"http://{host}"}
        assert server.post("/v1/plan", cib, headers).status == 200
    proxied = start("--allow-host", "Ops.example.com")
    for headers in ({"Host": "ops.example.com:8443"}, {"Origin": "https://ops.example.com"}):
        assert proxied.get("/", headers).status == 200
    (tmp_path / "tokens").write_text("only\n")
    guarded = start("--token-file", tmp_path / "tokens")
    assert guarded.get("/", {"Host": "ops.example.com"}).status == 200


def test_a_request_is_measured_before_it_is_built(server, cib):
    steps = [{}] * 100_001
    refused = server.post_json("/v1/plan", {"cib": cib.decode(), "scenario": {"steps": steps}})
    assert refused.error == (422, "too-many-values")
    with pytest.raises(grpc.RpcError, match="limit of 100000 values"):
        server.call("Plan", cib_bytes=cib, scenario={"steps": steps})
    suite = "version: 1\nchecks:\n" + "- 0\n" * 500_001
    refused = server.post_json("/v1/check", {"cib": cib.decode(), "suite": suite})
    assert refused.error == (422, "yaml-too-large")


@pytest.mark.parametrize("target", [
    "schedule?format=text&show_scores&show_execution&node_fail=node1",
    "schedule?format=dot&node_fail=node1", "plan?format=text&node_fail=node1",
    "explain?format=text&resource=vip", "sweep?format=text"])
def test_a_name_cannot_forge_a_line_or_steer_a_terminal(server, cib, target):
    forged = cib.replace(b'"node2"', '"n&#13;&#10;FORGED&#9;\u009b\u202e\u00e9"'.encode())
    assert "n??FORGED???\u00e9" in (text := server.post("/v1/" + target, forged).text)
    assert text.replace("\n", "").replace("\t", "").isprintable() and "\nFORGED" not in text


@pytest.fixture
def planted(cib):
    """The password differs from the one in the history, so the fence device restarts."""
    return cib.replace(b"example-only", SECRET.encode())


def test_a_password_is_shown_only_on_request_and_in_what_a_cluster_consumes(server, planted):
    masked = server.post("/v1/schedule?secrets_intact&show_parameters", planted)
    assert '"password":"****"' in masked.text and '"username":"****"' in masked.text
    assert '"ip":"192.0.2.' in masked.text
    text = server.post("/v1/validate?show_masked_cib_text", planted).json["maskedCibText"]
    assert SECRET not in text and text.count("\n") == planted.count(b"\n")
    for query in ("reveal_secrets", "format=xml", "show_resulting_cib"):
        assert SECRET in server.post("/v1/schedule?secrets_intact&" + query, planted).text


def test_a_planted_password_leaks_nowhere(start, cib, planted):
    server = start("--log-level", "debug")
    text = planted.decode()
    suite = "version: 1\nchecks: [{name: idle, expect: [{untouched: fence}, {stopped: fence}]}]"
    good = [server.post(target, planted) for target in [
        "/v1/schedule?node_fail=node1&show_parameters&show_scores&secrets_intact",
        "/v1/schedule?node_fail=node1&format=text&show_execution&show_scores",
        "/v1/schedule?format=dot",
        *(f"/v1/{method}format={form}" for form in ("json", "text") for method in (
            "plan?node_fail=node1&", f"plan?param=fence:password={SECRET}2&",
            "explain?resource=fence&", "sweep?", "validate?", "audit?strict&"))]]
    good += [server.post_json("/v1/diff?format=" + form, {"cib": old, "proposed": new})
             for form in ("json", "text") for old, new in [(cib.decode(), text),
                                                           (text, cib.decode())]]
    good += [server.post_json("/v1/check?format=" + form, {"cib": text, "suite": suite})
             for form in ("json", "text", "junit", "markdown")]
    assert [each.text for each in good if each.status != 200] == []

    as_json = {"Content-Type": "application/json"}
    bad = [server.post("/v1/schedule", planted.replace(SECRET.encode(), SECRET.encode() + junk))
           for junk in (b"\xff", b"<", b'" value="again')]
    bad += [server.post("/v1/schedule", body.encode(), as_json) for body in (
        f'{{"cib": "{SECRET}', f'{{"cib": {SECRET}}}', json.dumps({"cibBytes": text}),
        json.dumps({"format": SECRET}), json.dumps({"quorum": SECRET}), json.dumps({text: 1}))]
    bad.append(server.post(f"/v1/schedule?quorum={SECRET}", planted))
    assert {each.status for each in bad} == {400}
    with pytest.raises(grpc.RpcError) as failure:
        server.call("Schedule", cib_bytes=planted[:planted.index(SECRET.encode()) + 20])

    wait_until(lambda: len(server.events("request")) > len(good + bad))
    seen = [str(each.headers) + each.text for each in good + bad]
    seen += [str(failure.value), server.log, server.get("/metrics").text]
    assert [each for each in seen if SECRET in each] == []
