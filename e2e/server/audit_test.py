"""forebeat audit, on every way in, and what watches its gauges."""

import contextlib
import gzip
import json
import re
import stat

import pytest

from harness import FOREBEAT, POSTGRES, ROOT, output_of, run
from monitoring import grafana_queries
from watch_drill import CLUSTER, SOUND, UNPROMOTABLE, watch

MACHINES = POSTGRES.with_name("virtual-machines.xml")
# node1 has more than half of the votes.
LOPSIDED = """nodelist {
  node {\n name: node1\n nodeid: 1\n quorum_votes: 3\n }
  node {\n name: node2\n nodeid: 2\n }
  node {\n name: node3\n nodeid: 3\n }
}
quorum {\n provider: corosync_votequorum\n }
"""


def audited(*words, **options):
    result = run(FOREBEAT, "audit", *words, "--format", "json", **options)
    return result.returncode, json.loads(result.stdout)


def statuses(answer):
    return [(row["name"], row["status"].removeprefix("AUDIT_STATUS_"))
            for row in answer["clusters"]]


@pytest.fixture
def fleet(tmp_path):
    (tmp_path / "fleet/site").mkdir(parents=True)
    (tmp_path / "fleet/machines.xml.gz").write_bytes(gzip.compress(MACHINES.read_bytes()))
    (tmp_path / "fleet/site/db").write_text(UNPROMOTABLE, encoding="utf-16")
    return tmp_path / "fleet"


def test_the_exit_code_is_that_of_the_worst_row(fleet):
    assert audited(POSTGRES, MACHINES)[0] == 0
    assert audited(fleet)[0] == 1
    code, answer = audited(fleet, "absent.xml")
    assert code == 2
    assert statuses(answer) == [("absent.xml", "NO_ANSWER"), (CLUSTER, "ATTENTION"),
                                ("virtual-machines", "FINE")]


def test_a_folder_gives_each_cluster_once_and_hides_no_failed_copy(fleet):
    (fleet / "README.md").write_text("Save each <cib> here.")
    (fleet / "graph.xml").write_text("<transition_graph/>")
    (fleet / ".draft.xml").write_text("<")
    (fleet / "site/loop").symlink_to(fleet)
    (fleet / "empty.txt").touch()
    (fleet / "gone.xml").symlink_to("nowhere")
    (fleet / "refused").write_text("ssh: connection refused")
    _, answer = audited("fleet", "fleet/site", "fleet/site/db", cwd=fleet.parent)
    assert [row["source"] for row in answer["clusters"]] == [
        "fleet/empty.txt", "fleet/gone.xml", "fleet/refused", "fleet/site/db",
        "fleet/machines.xml.gz"]
    [note] = answer["diagnostics"]
    assert "README.md" in note["message"] and "graph.xml" in note["message"]


def test_a_folder_without_a_cib_has_no_answer(tmp_path):
    code, answer = audited(tmp_path)
    assert (code, statuses(answer)) == (2, [(str(tmp_path), "NO_ANSWER")])


def test_the_corosync_conf_beside_a_cib_xml_counts(tmp_path):
    (tmp_path / "cib.xml").write_text(POSTGRES.read_text())
    assert audited(tmp_path)[0] == 0
    (tmp_path / "corosync.conf").write_text(LOPSIDED)
    for path in (tmp_path, tmp_path / "cib.xml"):
        assert audited(path)[1]["clusters"][0]["nodeLoss"]["text"] == "not node1"


def test_the_first_fix_mends_the_cluster(tmp_path):
    banned, mended = tmp_path / "banned.xml", tmp_path / "mended.xml"
    output_of(FOREBEAT, "plan", POSTGRES, "--ban", "vip@node2", "--ban", "vip@node3",
              "--save-cib", banned)
    code, answer = audited(banned, "--commands", "pcs")
    fix = answer["clusters"][0]["firstFix"]
    assert code == 1 and fix["commands"][0].startswith("pcs ")
    output_of(FOREBEAT, "plan", banned, *fix["flags"], "--save-cib", mended)
    assert audited(mended)[0] == 0


@pytest.mark.parametrize("form", ["text", "markdown"])
def test_every_way_in_gives_the_same_report(server, fleet, form):
    paths = [fleet / "site/db", MACHINES]
    local = run(FOREBEAT, "audit", *paths, "--format", form).stdout
    assert "not node1" in local and "\n\\eu" not in local
    assert run(FOREBEAT, "audit", *paths, "--format", form,
               "--server", server.grpc_address).stdout == local
    clusters = [{"source": str(path), "cib": cib}
                for path, cib in zip(paths, [UNPROMOTABLE, MACHINES.read_text()])]
    assert server.post_json(f"/v1/audit?format={form}", {"clusters": clusters}).text == local
    parts = list(server.call("Audit", clusters=clusters, format="FORMAT_" + form.upper()))
    assert [part.done for part in parts] == [1, 2, 2] and parts[-1].output == local


def test_a_bare_body_is_one_cluster(server, cib):
    assert statuses(server.post("/v1/audit", cib).json) == [("postgres", "FINE")]
    gauges = server.post("/v1/audit?format=prometheus", cib)
    assert gauges.headers["Content-Type"].startswith("text/plain; version=0.0.4")
    assert 'forebeat_survives_node_loss{cluster="postgres",node="node1"} 1\n' in gauges.text
    assert server.post("/v1/audit?ignore=No:", cib).error == (400, "invalid-waiver")


def test_the_output_file_is_replaced_whole_and_others_may_read_it(tmp_path):
    file = tmp_path / "forebeat.prom"
    words = [FOREBEAT, "audit", "-", "--format", "prometheus", "--output", file]
    assert output_of(*words, input=SOUND, umask=0o022) == ""
    with file.open() as scraping:
        failed = run(*words, input="")
        assert "forebeat_survives_node_loss" in scraping.read()
    assert failed.returncode == 2 and "is empty" in failed.stderr
    assert 'forebeat_audit_answered{cluster="standard input"} 0' in file.read_text()
    assert list(tmp_path.iterdir()) == [file] and stat.S_IMODE(file.stat().st_mode) == 0o644


@pytest.fixture
def gauges(fleet):
    """All of them, with quotes, backslashes and line breaks in names."""
    (fleet / "twin.xml").write_text(SOUND.replace('"node3"', r'"n&quot;&#10;\3"'))
    (fleet / 'no "answer"\n\udcff.xml').touch()
    return run(FOREBEAT, "audit", fleet, "--format", "prometheus").stdout


def test_promtool_accepts_the_gauges_and_the_alerts(gauges, tool):
    assert r'node="n\"\n\\3"' in gauges
    output_of(tool("promtool"), "check", "metrics", input=gauges)
    series = [line.rpartition(" ")[0] for line in gauges.splitlines()]
    assert len(set(series)) == len(series)
    output_of("promtool", "test", "rules", ROOT / "deploy/prometheus/audit-alerts_test.yaml")


def test_panels_alerts_and_docs_name_real_gauges(gauges):
    def named(text):
        return set(re.findall(r"\bforebeat_[a-z_]+", text))

    assert named(" ".join(grafana_queries()[1])) <= named(gauges)
    assert named((ROOT / "deploy/prometheus/audit-alerts.yaml").read_text()) <= named(gauges)
    assert named((ROOT / "docs/audit.md").read_text()) == named(gauges)


def test_an_alert_fires_while_a_standby_is_unpromotable(tool):
    tool("prometheus")
    tool("prometheus-node-exporter")
    with contextlib.ExitStack() as cleanup:
        watch(0, cleanup)
