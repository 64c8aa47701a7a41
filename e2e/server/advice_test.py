"""Fix, and what Validate offers to pipelines, from outside."""

import json

import pytest

from harness import FOREBEAT, POSTGRES, output_of, run

BANS = ["--ban", "db@node1", "--ban", "db@node2", "--ban", "db@node3"]


@pytest.fixture
def banned(tmp_path):
    path = tmp_path / "banned cib.xml"
    output_of(FOREBEAT, "plan", POSTGRES, *BANS, "--save-cib", path)
    return path


def test_plan_takes_the_flags_of_a_fix(banned):
    fixes = json.loads(output_of(FOREBEAT, "fix", banned, "vip", "--format", "json"))["fixes"]
    assert len(fixes) == 3
    for fix in fixes:
        assert "vip starts" in output_of(FOREBEAT, "plan", banned, *fix["flags"])


def test_the_saved_cib_has_nothing_left_to_mend(banned, tmp_path):
    output_of(FOREBEAT, "fix", banned, "--save-cib", tmp_path / "mended.xml")
    assert "nothing to mend" in output_of(FOREBEAT, "fix", tmp_path / "mended.xml")


def test_what_needs_a_person_exits_1():
    result = run(FOREBEAT, "fix", POSTGRES, "--node-fail", "node1", "--node-fail", "node2")
    assert result.returncode == 1
    assert "needs a person" in result.stdout


def test_fix_over_http(server, banned):
    text = server.post("/v1/fix?resource=vip&format=text", banned.read_bytes()).text
    assert text == output_of(FOREBEAT, "fix", banned, "vip")


def test_findings_can_be_waived(banned):
    strict = [FOREBEAT, "validate", banned, "--strict"]
    assert run(*strict, "--ignore", "leftover-ban:cli-ban-db-clone-on-node1").returncode == 1
    assert "besides 3 ignored" in output_of(*strict, "--ignore", "leftover-ban")


def test_a_suite_can_waive_an_error(tmp_path):
    suite = tmp_path / "suite.yaml"
    stray = "<rsc_location id='stray' rsc='vip' node='node9' score='1'/>"
    checks = f"checks:\n- name: valid\n  when: [{{add: \"{stray}\"}}]\n" \
             "  expect: [no_validation_errors]\n"
    for ignore, code in (("", 1), ("ignore: [unknown-node:stray]\n", 0)):
        suite.write_text("version: 1\n" + ignore + checks)
        assert run(FOREBEAT, "check", suite, "--cib", POSTGRES).returncode == code


def test_sarif_points_at_the_lines(server, banned):
    text = output_of(FOREBEAT, "validate", banned.name, "--format", "sarif", cwd=banned.parent)
    result = json.loads(text)["runs"][0]["results"][0]
    place = result["locations"][0]["physicalLocation"]
    assert (result["ruleId"], result["level"]) == ("leftover-ban", "warning")
    assert place["artifactLocation"]["uri"] == "banned%20cib.xml"
    assert "cli-ban" in banned.read_text().splitlines()[place["region"]["startLine"] - 1]
    query = "/v1/validate?format=sarif&path=banned%20cib.xml"
    assert server.post(query, banned.read_bytes()).text == text
