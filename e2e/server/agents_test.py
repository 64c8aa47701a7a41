"""Models of resource agents, through the command line, a suite, HTTP and gRPC."""

import json
import re
import shlex

import jsonschema
import pytest
import yaml

from harness import FOREBEAT, ROOT, output_of, run

PAGE = (ROOT / "docs/agents.md").read_text()
LEDGER, SWITCHED_OFF = re.findall(r"```yaml\n(.*?)```", PAGE, re.S)
SCHEMA = json.loads((ROOT / "docs/agent.schema.json").read_text())
BUILT_IN = sorted(ROOT.glob("engine/world/agents/models/*.yaml"))
HANA = ROOT / "examples/sap-hana.xml"
NO_HANA = SWITCHED_OFF.replace("pgsql", "SAPHana")


def summary_of(*arguments):
    return json.loads(run(FOREBEAT, "plan", *arguments, "--format", "json").stdout)["summary"]


def test_the_schema_and_the_page_cover_the_built_in_models():
    assert len(BUILT_IN) > 20
    for path in BUILT_IN:
        jsonschema.validate(yaml.safe_load(path.read_text()), SCHEMA)
        assert path.stem == "default" or re.search(rf"[`:]{path.stem}`", PAGE)
    for model in (LEDGER, SWITCHED_OFF):
        jsonschema.validate(yaml.safe_load(model), SCHEMA)
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(yaml.safe_load(LEDGER.replace("at: rest", "at: idle")), SCHEMA)


def test_the_headline_says_what_needs_a_person_until_it_is_repaired():
    killed, repaired = (
        run(FOREBEAT, *shlex.split(line), "--format", "json", cwd=ROOT).stdout
        for line in re.findall(r"^forebeat (plan .*)", PAGE, re.M))
    assert "hana stays stopped on hana1 until it is registered" in json.loads(killed)["summary"]
    assert "registered" not in json.loads(repaired)["summary"]


def test_explain_gives_the_agents_reason():
    text = output_of(FOREBEAT, "explain", HANA, "hana", "--resource-fail", "hana@hana1",
                     "--round", "3")
    assert "the SAPHana agent lowers its score to 5, because PREFER_SITE_TAKEOVER is true" in text


def test_a_flag_a_query_and_a_message_bring_the_same_model(server, tmp_path):
    (tmp_path / "off.yaml").write_text(NO_HANA, encoding="utf-16")
    (tmp_path / "built-in.yml").write_text(BUILT_IN[0].read_text())
    (tmp_path / "README").write_text("Not a model.")
    off = summary_of(HANA, "--resource-fail", "hana", "--agents", tmp_path)
    assert off != summary_of(HANA, "--resource-fail", "hana")
    scenario = {"steps": [{"resource_fail": ["hana"]}]}
    fields = {"cib": HANA.read_text(), "scenario": scenario, "agents": [NO_HANA]}
    assert server.post_json("/v1/plan", fields).json["summary"] == off
    assert server.call("Plan", **fields).summary == off
    query = "/v1/plan?resource_fail=hana&agents=%7Bversion:+1,+agent:+'*',+enabled:+false%7D"
    assert server.post(query, HANA.read_bytes()).json["summary"] == off


def test_the_pages_model_runs_from_a_suite(tmp_path):
    configuration = re.search("<configuration>.*</configuration>", HANA.read_text(), re.S)[0]
    (tmp_path / "cib.xml").write_text(
        configuration.replace('provider="suse" type="SAPHana"', 'provider="acme" type="ledger"'))
    (tmp_path / "ledger.yaml").write_text(LEDGER)
    (tmp_path / "suite.yaml").write_text("""
        version: 1
        cib: cib.xml
        agents: ledger.yaml
        checks:
          - name: a stale replica is not promoted
            when: [standby: hana2, standby: hana1, unstandby: hana2]
            expect: {promoted: {resource: hana, count: 0}}""")
    assert run(FOREBEAT, "check", tmp_path / "suite.yaml").returncode == 0
    (tmp_path / "off.yaml").write_text(SWITCHED_OFF)
    overruled = run(FOREBEAT, "check", tmp_path / "suite.yaml", "--agents", tmp_path / "off.yaml")
    assert overruled.returncode == 1


def test_a_faulty_model_is_an_error_with_its_line(server, tmp_path):
    faulty = LEDGER.replace("{at: promote", "{at: promot")
    line = faulty[:faulty.index("{at: promot")].count("\n") + 1
    (tmp_path / "ledger.yaml").write_text(faulty)
    result = run(FOREBEAT, "plan", HANA, "--agents", tmp_path / "ledger.yaml")
    assert result.returncode == 2
    assert f"ledger.yaml: line {line}: there is no moment 'promot'" in result.stderr
    response = server.post_json("/v1/plan", {"cib": HANA.read_text(), "agents": [faulty]})
    assert response.status == 400 and "agent model 1" in response.text
