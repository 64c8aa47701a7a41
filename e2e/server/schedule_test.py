"""The main job, through every transport and client."""

import base64
import bz2
import gzip
import json
import lzma
import xml.etree.ElementTree as ElementTree

import grpc
import pytest
from google.protobuf import json_format

from harness import FOREBEAT, POSTGRES, ROOT, SERVICE, message_type, output_of, run

FAILOVER = "/v1/schedule?node_fail=node1"


def curl(server, target, *flags):
    return output_of("curl", "-sS", "--noproxy", "*", "--fail", *flags, server.url + target)


def placements(state):
    return {(each["configuredId"], node, each["role"]) for each in state["resources"]
            if each["kind"] == "RESOURCE_KIND_PRIMITIVE" for node in each["nodes"]}


def test_curl_gets_the_report_that_the_command_line_prints(server):
    text = curl(server, FAILOVER + "&format=text", "--data-binary", f"@{POSTGRES}")
    assert "* Fence (reboot) node1" in text
    assert text == output_of(FOREBEAT, "simulate", "-x", POSTGRES, "-R", "--node-fail", "node1")


@pytest.mark.parametrize("example", sorted(path.name for path in ROOT.glob("examples/*.xml")))
@pytest.mark.parametrize("form, flag", [("xml", "-G"), ("dot", "-D")])
def test_http_grpc_and_the_command_line_give_one_graph(server, tmp_path, example, form, flag):
    path = ROOT / "examples" / example
    node = ElementTree.parse(path).find("configuration/nodes/node").get("uname")
    over_http = server.post(f"/v1/schedule?node_fail={node}&format={form}", path.read_bytes()).text
    over_grpc = server.call("Schedule", cib=path.read_text(), node_fail=[node],
                            format="FORMAT_" + form.upper()).output
    output_of(FOREBEAT, "simulate", "-x", path, "-R", "--node-fail", node, flag, tmp_path / "graph")
    assert "stonith" in over_http
    assert over_http == over_grpc == (tmp_path / "graph").read_text()


def test_grpcurl_finds_the_service_by_reflection(server, cib, tool):
    grpcurl = [tool("grpcurl"), "-plaintext"]
    assert SERVICE in output_of(*grpcurl, server.grpc_address, "list").split()
    assert '"SERVING"' in output_of(*grpcurl, server.grpc_address, "grpc.health.v1.Health/Check")

    call = [*grpcurl, "-d", "@", server.grpc_address, SERVICE + "/Schedule"]
    request = {"cib": cib.decode(), "node_fail": ["node1"], "format": "FORMAT_XML"}
    answer = json.loads(output_of(*call, input=json.dumps(request)))
    assert answer["output"] == server.post(FAILOVER + "&format=xml", cib).text
    refused = run(*call, input=json.dumps({**request, "node_fail": ["nod1"]}))
    assert "InvalidArgument" in refused.stderr and "forebeat.v1.Error" in refused.stderr


def test_json_describes_the_failover(server, cib):
    answer = server.post(FAILOVER, cib).json
    assert ("vip", "node1", "ROLE_STARTED") in placements(answer["before"])
    [primary] = [node for _, node, role in placements(answer["after"]) if role == "ROLE_PROMOTED"]
    assert primary != "node1" and ("vip", primary, "ROLE_STARTED") in placements(answer["after"])
    assert [node["online"] for node in answer["after"]["nodes"]] == [False, True, True]

    decisions = {each["resource"] or each["node"]: each for each in answer["decisions"]}
    assert decisions["node1"]["fenceAction"] == "reboot" and decisions["node1"]["reason"]
    move = decisions["vip"]
    assert (move["kind"], move["fromNode"], move["toNode"]) == (
        "DECISION_KIND_MOVE", "node1", primary)


def test_the_json_graph_is_the_xml_graph(server, cib):
    graph = server.post(FAILOVER, cib).json["graph"]
    synapses = ElementTree.fromstring(server.post(FAILOVER + "&format=xml", cib).body)
    actions = {each.find("action_set/*"): each.findall("inputs/trigger/*") for each in synapses}
    assert [(each["id"], each["key"]) for each in graph["actions"]] == [
        (int(each.get("id")), each.get("operation_key")) for each in actions]
    assert [(edge["from"], edge["to"]) for edge in graph["edges"]] == [
        (int(trigger.get("id")), int(action.get("id")))
        for action, triggers in actions.items() for trigger in triggers]


def test_json_and_grpc_carry_the_same_message(server, cib):
    over_http = json_format.Parse(server.post(FAILOVER + "&show_scores", cib).body,
                                  message_type("ScheduleResponse")())
    assert over_http == server.call("Schedule", cib_bytes=cib, node_fail=["node1"],
                                    show_scores=True)
    assert {"promotion", "pcmk__clone_assign"} <= {entry.step for entry in over_http.scores}


def test_the_resulting_cib_is_settled(server, cib):
    assert "resultingCib" not in server.post(FAILOVER, cib).json
    after = server.post(FAILOVER + "&show_resulting_cib=true", cib).json["resultingCib"]
    again = server.post("/v1/schedule", after.encode()).json
    assert again["decisions"] == [] and not again["before"]["nodes"][0]["online"]


def test_utilization_adds_up(server):
    machines = (ROOT / "examples/virtual-machines.xml").read_bytes()
    listing = server.post("/v1/schedule?show_utilization", machines).json["utilization"]
    assert listing["nodes"] and listing["resources"]
    for node in listing["nodes"]:
        for name, amount in node["original"].items():
            used = sum(int(load["amounts"].get(name, 0)) for load in listing["resources"]
                       if load["node"] == node["node"])
            assert int(node["remaining"][name]) == int(amount) - used


@pytest.mark.parametrize("pack", [gzip.compress, bz2.compress, lzma.compress,
                                  lambda cib: cib.decode().encode("utf-16")])
def test_packed_files_give_the_same_answer(server, cib, pack):
    plain = server.post(FAILOVER, cib).json
    assert server.post(FAILOVER, pack(cib)).json == plain
    as_json = {"cibBytes": base64.b64encode(pack(cib)).decode(), "nodeFail": ["node1"]}
    assert server.post_json("/v1/schedule", as_json).json == plain
    over_grpc = server.call("Schedule", cib_bytes=pack(cib), node_fail=["node1"])
    assert len(over_grpc.graph.actions) == len(plain["graph"]["actions"])


def test_a_large_file_passes_every_transport(server, cib, tmp_path):
    large = cib.replace(b"<status>", b"<status>" + b" " * 6_000_000)
    (tmp_path / "large.xml").write_bytes(large)
    plain = server.post(FAILOVER + "&format=xml", cib).text
    with_headers = curl(server, FAILOVER + "&format=xml", "-i", "--data-binary",
                        f"@{tmp_path}/large.xml")
    assert with_headers.startswith("HTTP/1.1 100 Continue") and with_headers.endswith(plain)
    assert server.call("Schedule", cib_bytes=large, node_fail=["node1"],
                       format="FORMAT_XML").output == plain


@pytest.mark.parametrize("query, hint", [
    ("node_fail=nodee1", "'node1'"),
    ("node_down=nodee1", "'node1'"),
    ("node_up=nodee1", "'node1'"),
    ("op_inject=vipp_monitor_10000@node1=7", "'vip'"),
    ("op_inject=vip_monitor_10000@nodee1=7", "'node1'"),
    ("op_fail=vipp_start_0@node2=1", "'vip'"),
    ("op_fail=vip_start_0@nodee2=1", "'node2'"),
    ("op_inject=nonsense", "nonsense"),
    ("op_fail=vip_start@node2", "RESOURCE_OPERATION_INTERVALMS"),
    ("node_fial=node1", "'node_fail'"),
    ("effective_time=tomorrow", "ISO 8601"),
    ("format=junit", "it offers json, text, xml, dot"),
])
@pytest.mark.parametrize("accept", ["application/json", "application/xml"])
def test_a_slip_is_an_error_with_a_hint(server, cib, query, hint, accept):
    response = server.post("/v1/schedule?" + query, cib, {"Accept": accept})
    assert response.status == 400
    assert hint in response.json["error"]["message"]


def test_an_operation_fails_in_the_execution(server, cib):
    after = server.post(FAILOVER + "&op_fail=fence_start_0@node2=1&op_fail=fence_start_0@node3=1",
                        cib).json["after"]
    assert [each["id"] for each in after["resources"] if each["failed"]] == ["fence"]


def test_a_new_node_joins_on_request(server, cib):
    after = server.post("/v1/schedule?node_up=node4&add_nodes", cib).json["after"]
    assert (after["nodes"][3]["name"], after["nodes"][3]["online"]) == ("node4", True)


@pytest.mark.parametrize("query", ["node_up=node1", "quorum=false", "ticket_revoke=none"])
def test_an_event_without_effect_draws_a_warning(server, cib, query):
    [warning] = server.post("/v1/schedule?" + query, cib).json["diagnostics"]
    assert warning["severity"] == "SEVERITY_WARNING"
    header = server.post(f"/v1/schedule?{query}&format=text", cib).headers["Forebeat-Diagnostic"]
    assert header == f"warning {warning['code']}: {warning['message']}"


def test_an_error_has_one_shape_on_both_transports(server, cib):
    cut = cib[:cib.index(b"<resources>") + 5]
    response = server.post("/v1/schedule", cut, {"X-Request-Id": "mine"})
    assert response.status == 400
    assert response.json["error"]["line"] == cut.count(b"\n") + 1

    with pytest.raises(grpc.RpcError) as failure:
        server.call("Schedule", cib_bytes=cut)
    assert failure.value.code() == grpc.StatusCode.INVALID_ARGUMENT
    assert failure.value.details() == response.json["error"]["message"]
    trailer = dict(failure.value.trailing_metadata())["grpc-status-details-bin"]
    error = message_type("Error").FromString(
        message_type("StatusDetails").FromString(trailer).details[0].value)
    assert error.request_id == dict(failure.value.initial_metadata())["x-request-id"]
    error.request_id = "mine"
    assert error == json_format.ParseDict(response.json["error"], message_type("Error")())


@pytest.mark.parametrize("wire, hint", [(b"\x0a\x01\xff", "cib_bytes"),
                                        (b"\xf8\x07\x01", "does not know")])
def test_grpc_refuses_what_it_would_misread(server, wire, hint):
    with pytest.raises(grpc.RpcError) as failure:
        server.channel.unary_unary(f"/{SERVICE}/Schedule")(wire)
    assert failure.value.code() == grpc.StatusCode.INVALID_ARGUMENT
    assert hint in failure.value.details()
