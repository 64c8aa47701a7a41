"""Suites in a repository, their reports, and the Check method."""

import json
import re
import shlex
import shutil
from xml.etree import ElementTree

import jsonschema
import pytest
import yaml

from harness import FOREBEAT, POSTGRES, ROOT, message_type, output_of, run

BLOCKS = re.findall(r"```yaml\n(.*?)```", (ROOT / "docs/checks.md").read_text(), re.S)
SUITE, PROPOSAL_SUITE, GITHUB, GITLAB = BLOCKS
SCHEMA = json.loads((ROOT / "docs/suite.schema.json").read_text())
FAILING = SUITE.replace("node_fail: node1", "disable: db-clone")


@pytest.fixture
def repository(tmp_path):
    folder = tmp_path / "our [cluster]"
    (folder / "saved").mkdir(parents=True)
    for name in ("cluster.xml", "saved/west.xml", "saved/east.xml"):
        shutil.copyfile(POSTGRES, folder / name)
    return folder


def check(repository, suite, *flags, encoding="utf-8"):
    (repository / "suite.yaml").write_text(suite, encoding)
    return run(FOREBEAT, "check", repository / "suite.yaml", *flags)


def statuses(result):
    return [(each["cib"].rpartition("/")[2], each["status"].removeprefix("CHECK_STATUS_"))
            for each in json.loads(result.stdout)["results"]]


def test_the_documented_suite_passes_with_or_without_a_status(repository):
    assert check(repository, SUITE).stdout.startswith("The check passed.\n")
    bare = re.sub(r"<status>.*</status>", "", POSTGRES.read_text(), flags=re.S)
    (repository / "cluster.xml").write_text(bare)
    assert check(repository, SUITE).returncode == 0


def test_the_documented_proposal_runs_on_each_match_of_a_glob(repository):
    result = check(repository, PROPOSAL_SUITE, "--format", "json")
    assert statuses(result) == [("east.xml", "PASSED")] * 4 + [("west.xml", "PASSED")] * 4


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_suite_saved_on_windows(repository, encoding):
    assert check(repository, SUITE.replace("\n", "\r\n"), encoding=encoding).returncode == 0


def test_unreadable_cibs_do_not_stop_the_others(repository):
    (repository / "broken.xml").write_text("<cib>\n<configuration>")
    suite = SUITE.replace("cluster.xml", "[absent.xml, 'no*.xml', broken.xml, cluster.xml]")
    result = check(repository, suite, "--format", "json")
    assert result.returncode == 2
    assert [status for _, status in statuses(result)] == ["ERROR"] * 3 + ["PASSED"]


def test_a_flag_overrules_the_suites_cib(repository):
    result = check(repository, SUITE, "--cib", POSTGRES, "--format", "json")
    assert statuses(result) == [("postgres.xml", "PASSED")]


def test_a_mistake_in_the_suite_names_its_line(repository):
    result = check(repository, SUITE.replace("together", "togther"))
    assert result.returncode == 2
    assert "suite.yaml: line 9: " in result.stderr and "'together'" in result.stderr


def test_reports_keep_a_name_as_text(repository):
    name = "<b>&amp; ``` @all \"quoted\" \x1b[31m"
    suite = FAILING.replace("the database survives losing node1", json.dumps(name))
    result = check(repository, suite, "--junit", repository / "report.xml",
                   "--markdown", repository / "report.md")
    assert result.returncode == 1 and "\x1b" not in result.stdout
    shown = name.replace("\x1b", "?")
    report = ElementTree.parse(repository / "report.xml").getroot()
    assert (report.get("tests"), report.get("failures"), report.get("errors")) == ("1", "1", "0")
    assert report.find("testsuite/testcase").get("name") == shown
    assert "target-role=Stopped" in report.find("testsuite/testcase/failure").text
    assert f"**Failed:** ```` {shown} ````" in (repository / "report.md").read_text()


def test_a_long_comment_is_cut_to_fit(repository):
    head, _, one = FAILING.partition("checks:\n")
    result = check(repository, head + "checks:\n" + one * 150, "--format", "markdown")
    assert len(result.stdout) < 65536 and "too long for a comment" in result.stdout


@pytest.mark.parametrize("example", sorted(path.name for path in POSTGRES.parent.glob("*.xml")))
def test_a_starting_suite_passes(repository, example):
    shutil.copyfile(POSTGRES.parent / example, repository / "cluster.xml")
    suite = output_of(FOREBEAT, "check", "--init", "cluster.xml", cwd=repository)
    assert "node_fail: $node" in suite
    jsonschema.validate(yaml.safe_load(suite), SCHEMA)
    assert check(repository, suite).returncode == 0


def test_the_schema_agrees_with_the_reader(repository):
    for suite in (SUITE, PROPOSAL_SUITE):
        jsonschema.validate(yaml.safe_load(suite), SCHEMA)
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(yaml.safe_load(SUITE.replace("count", "cuont")), SCHEMA)
    terms = message_type("Step").DESCRIPTOR.fields_by_name
    assert set(SCHEMA["definitions"]["step"]["properties"]) == set(terms)
    for key in SCHEMA["definitions"]["expectations"]["properties"]:
        assert "has no key" not in check(repository, f"{SUITE}      - {key}: x\n").stderr


def test_the_pipelines_commands_run(repository):
    (repository / "suite.yaml").write_text(SUITE)
    github = yaml.safe_load(GITHUB)["jobs"]["cluster"]["steps"][2]["run"]
    gitlab = yaml.safe_load(GITLAB)["cluster"]
    for line in (github, *gitlab["script"]):
        output_of(FOREBEAT, *shlex.split(line)[1:], cwd=repository)
    assert (repository / "report.md").exists()
    assert (repository / gitlab["artifacts"]["reports"]["junit"]).exists()


def test_results_stream_in_order(server, cib):
    cibs = [{"name": str(number), "cib": cib.decode()} for number in range(5)]
    lines = server.post_json("/v1/check?format=jsonl", {"suite": SUITE, "cibs": cibs}).text
    *results, last = map(json.loads, lines.splitlines())
    assert [each["results"][0]["cib"] for each in results] == list("01234")
    assert last["summary"]["passed"] == 5
    *results, last = server.call("Check", suite=SUITE, cibs=cibs)
    assert [each.results[0].cib for each in results] == list("01234")


def test_the_service_opens_no_path(server):
    suite = SUITE.replace("cluster.xml", str(POSTGRES))
    assert server.post_json("/v1/check", {"suite": suite}).error == (400, "no-cib")
    named = server.post_json("/v1/check", {"suite": suite, "cibs": [{"name": str(POSTGRES)}]})
    assert named.json["summary"]["errors"] == 1


def test_explain_over_http(server, cib):
    text = server.post("/v1/explain?resource=vip&node_fail=node1&format=text", cib).text
    assert text == output_of(FOREBEAT, "explain", POSTGRES, "vip", "--node-fail", "node1")
    assert server.post("/v1/explain", cib).json["summary"] == "Nothing is down"
