"""forebeat history, and report archives as CIBs, on every way in."""

import bz2
import json
import re
import tarfile

import pytest

from harness import FOREBEAT, POSTGRES, output_of, run


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    """What node2 would have saved as the DC when node1 is lost."""
    work = tmp_path_factory.mktemp("history")
    output_of(FOREBEAT, "plan", POSTGRES, "--node-fail", "node1", "--save-rounds", work,
              "--save-cib", work / "end.xml")
    folder = work / "report/node2/pengine"
    folder.mkdir(parents=True)
    for number, path in enumerate([POSTGRES, work / "round-1.xml", work / "end.xml"]):
        cib = re.sub(r' execution-date="\d+"', "", path.read_text())
        time = 1_900_000_000 + 100 * number
        cib = re.sub(r'dc-uuid="\w+"', f'dc-uuid="2" execution-date="{time}"', cib)
        (folder / f"pe-input-{number}.bz2").write_bytes(bz2.compress(cib.encode()))
    (folder.parent / "pacemaker.log").write_text("not needed\n")
    with tarfile.open(work / "report.tar.xz", "w:xz") as archive:
        archive.add(work / "report", "report")
    return work / "report.tar.xz"


def test_an_archive_and_its_folder_tell_the_same_story(report):
    text = output_of(FOREBEAT, "history", report)
    assert text.startswith("1 incident in 3 inputs. Fenced: node1.\n")
    assert "node1 was lost; node1 was fenced" in text
    assert "promote db on node2: done" in text
    assert output_of(FOREBEAT, "history", report.with_name("report")) == text


def test_a_server_tells_it_too(report, server):
    text = output_of(FOREBEAT, "history", report)
    assert output_of(FOREBEAT, "history", report, "--server", server.grpc_address) == text
    assert server.post("/v1/history?format=text", report.read_bytes()).text == text
    answer = server.post("/v1/history?resource=vip", report.read_bytes()).json
    assert answer["incidents"][0]["fencedNodes"] == ["node1"]
    assert [lane["name"] for lane in answer["services"]] == ["vip"]


def test_times_are_read_and_given_in_the_zone(report):
    answer = json.loads(output_of(FOREBEAT, "history", report, "--time-zone", "+02:00", "--from",
                                  "2030-03-17T19:47:00", "--format", "json"))
    assert answer["entries"][0]["time"] == "2030-03-17T19:48:20+02:00"


def test_markdown_keeps_names_in_code(report):
    text = output_of(FOREBEAT, "history", report, "--format", "markdown")
    assert "## Incident 1" in text
    assert "node1" not in re.sub(r"```.*?```|`.*?`", "", text, flags=re.S)


def test_other_commands_take_a_moment_of_it(report):
    result = run(FOREBEAT, "explain", report, "node1", "--input", "pe-input-1")
    assert result.stdout.startswith("node1 is being fenced")
    assert "pe-input-1.bz2" in result.stderr


def test_an_audit_takes_it_as_one_cluster(report, server):
    for path in (report, report.with_name("report")):
        answer = json.loads(run(FOREBEAT, "audit", path, "--format", "json").stdout)
        assert [row["status"] for row in answer["clusters"]] == ["AUDIT_STATUS_ATTENTION"]
    answer = server.post("/v1/audit", report.read_bytes()).json
    assert answer["summary"]["attention"] == 1


def test_a_folder_without_inputs_has_no_answer(tmp_path):
    result = run(FOREBEAT, "history", tmp_path)
    assert result.returncode == 2
    assert "no pe-input" in result.stderr
