"""Plan, Sweep and Diff from outside, and the commands that the guide shows."""

import json
import os
import re
import shutil
import subprocess

import pytest

from harness import FOREBEAT, NOW, POSTGRES, ROOT, run


def commands_of(page):
    """Each `$ command` of a page of the docs, with the lines that it shows below it."""
    text = (ROOT / "docs" / page).read_text()
    for block in re.findall(r"```console\n(.*?)```", text, re.S):
        yield from re.findall(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", block, re.M)


@pytest.mark.parametrize("page", ["guide.md", "audit.md", "explain.md", "fix.md"])
def test_the_docs_show_what_their_commands_print(page, tmp_path):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    path = f"{FOREBEAT.parent}:{os.environ['PATH']}"
    commands = list(commands_of(page))
    assert commands
    for command, shown in commands:
        printed = subprocess.run(["bash", "-c", command], cwd=tmp_path, text=True,
                                 env={**os.environ, "PATH": path}, stdout=subprocess.PIPE,
                                 stderr=subprocess.STDOUT).stdout
        pattern = r"(?:.*\n)*".join(map(re.escape, shown.split("...\n")))
        assert re.fullmatch(pattern, printed), f"$ {command}\n{printed}"


def test_flags_a_file_a_query_and_a_message_tell_the_same_story(server, cib, tmp_path):
    file = tmp_path / "story.yaml"
    file.write_text("version: 1\nsteps:\n  - standby: node2\n  - node_fail: node1\n")
    steps = [{"standby": ["node2"]}, {"node_fail": ["node1"]}]
    plan = [FOREBEAT, "plan", POSTGRES, "--format", "json", "--at", NOW]
    by_flags = json.loads(run(*plan, "--standby", "node2", "--then", "--node-fail", "node1").stdout)
    assert "db is promoted on node3" in by_flags["summary"]
    assert json.loads(run(*plan, "--scenario", file).stdout) == by_flags
    query = f"/v1/plan?effective_time={NOW}&standby=node2&then&node_fail=node1"
    assert server.post(query, cib).json == by_flags
    assert server.post_json("/v1/plan", {"cib": cib.decode(), "effective_time": NOW,
                                         "scenario": {"steps": steps}}).json == by_flags


def test_each_saved_round_gives_its_transition(server, tmp_path):
    plan = json.loads(run(FOREBEAT, "plan", POSTGRES, "--resource-fail", "vip", "--op-fail",
                          "vip:stop", "--save-rounds", tmp_path, "--format", "json").stdout)
    assert len(plan["rounds"]) > 1
    for number, each in enumerate(plan["rounds"], 1):
        saved = (tmp_path / f"round-{number}.xml").read_bytes()
        assert server.post("/v1/schedule", saved).json["decisions"] == each["decisions"]


def test_a_sweep_streams_one_result_at_a_time(server, cib):
    first, *middle, last = server.call("Sweep", cib_bytes=cib)
    assert [message.done for message in middle] == list(range(1, first.total + 1))
    assert last.verdict.survives_any_node


@pytest.mark.parametrize("arguments, code", [
    (["plan", "--node-fail", "node1", "--node-fail", "node2"], 1),
    (["plan", "--option", "start-failure-is-fatal=false", "--meta", "vip:migration-threshold=0",
      "--resource-fail", "vip", "--op-fail", "vip:start"], 1),
    (["plan", "--standby", "node9"], 2),
    (["sweep", "--depth", "2"], 0),
    (["sweep", "--ban", "vip@node2", "--ban", "vip@node3"], 1),
    (["sweep", "--only", "starts", "--option", "stonith-enabled=false"], 1),
    (["diff", POSTGRES], 0),
])
def test_exit_codes(arguments, code):
    assert run(FOREBEAT, arguments[0], POSTGRES, *arguments[1:]).returncode == code
