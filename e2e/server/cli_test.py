"""The forebeat program, as a user at a shell meets it."""

import json
import os
import pty
import re
import stat
import subprocess

import pytest

from harness import FOREBEAT, POSTGRES, output_of, run

COMMANDS = ["simulate", "plan", "explain", "sweep", "diff", "validate", "fix", "check",
            "history", "audit"]


def forebeat(*words, **options):
    return run(FOREBEAT, *words, **options)


def answer(*words):
    return json.loads(forebeat(*words, "--format", "json").stdout)


def edited(tmp_path, old, new):
    text = POSTGRES.read_text()
    assert old in text
    (tmp_path / "edited.xml").write_text(text.replace(old, new, 1))
    return tmp_path / "edited.xml"


def with_constraint(tmp_path, xml):
    return edited(tmp_path, "</constraints>", xml + "</constraints>")


def test_version_and_help():
    assert re.fullmatch(r"forebeat 0\.\S+ \(commit \S+\)\n", output_of(FOREBEAT, "--version"))
    overview = output_of(FOREBEAT, "--help")
    assert all(f"\n  {command} " in overview for command in COMMANDS)
    for command in COMMANDS:
        assert f"forebeat {command} " in output_of(FOREBEAT, command, "--help")
    assert "Examples:" in output_of(FOREBEAT, "help", "plan")


@pytest.mark.parametrize("words, message", [
    ([], "name a command"),
    (["pln"], "did you mean 'plan'"),
    (["plan"], "CIB is required"),
    (["plan", POSTGRES, "extra"], "'extra' is one word too many"),
    (["plan", "absent.xml"], "cannot read absent.xml"),
    (["plan", os.devnull], "is empty"),
    (["plan", POSTGRES, "--stanby", "node1"], "did you mean --standby"),
    (["plan", POSTGRES, "--standby"], "NODE missing"),
    (["plan", POSTGRES, "--standby", ""], "--standby: takes NODE"),
    (["plan", POSTGRES, "--standby", "--then"], "--standby: takes NODE"),
    (["plan", POSTGRES, "--standby", "nod1"], "did you mean 'node1'"),
    (["plan", POSTGRES, "--wait", "1s", "--wait", "2s"], "use --then"),
    (["plan", POSTGRES, "--format", "yaml"], "--format: takes text|json"),
    (["plan", POSTGRES, "--at", "soon"], "ISO 8601"),
    (["plan", POSTGRES, "--tls"], "--tls needs --server"),
    (["plan", POSTGRES, "--server", "http://127.0.0.1"], "must be HOST:PORT"),
    (["plan", POSTGRES, "--timeout", "0"], "--timeout takes a duration"),
    (["validate", POSTGRES, "--strict=no"], "--strict: takes no value"),
    (["explain", POSTGRES, "vpi"], "did you mean 'vip'"),
    (["explain", POSTGRES, "vip", "--round", "x"], "a whole number"),
    (["explain", POSTGRES, "vip", "--round", "9"], "there is no round 9"),
    (["explain", POSTGRES, "vip", "--node", "a", "--node", "b"], "only once"),
    (["diff", "-", "-"], "only one input"),
    (["completion", "csh"], "bash, zsh or fish"),
])
def test_what_has_no_answer_exits_2_and_says_why(words, message):
    result = forebeat(*words, input=POSTGRES.read_text())
    assert (result.returncode, result.stdout) == (2, "")
    assert message in result.stderr


def test_an_operand_may_be_named_like_a_command():
    assert "there is no resource 'plan'" in forebeat("explain", POSTGRES, "plan").stderr


def test_an_error_is_json_too():
    assert answer("explain", POSTGRES, "vpi")["error"]["code"] == "unknown-resource"


def test_a_dash_is_standard_input():
    piped = output_of(FOREBEAT, "explain", "-", "vip", input=POSTGRES.read_text())
    assert piped == output_of(FOREBEAT, "explain", POSTGRES, "vip")


def test_flags_and_files_make_the_same_steps(tmp_path):
    (tmp_path / "first.yaml").write_text("version: 1\nsteps:\n  - standby: node1\n")
    by_flags = answer("plan", "--standby", "node1", POSTGRES, "--then", "--standby=node2")
    mixed = answer("plan", POSTGRES, "--scenario", tmp_path / "first.yaml", "--standby", "node2")
    assert {each["step"] for each in by_flags["rounds"]} == {1, 2}
    assert by_flags["effects"] == mixed["effects"]


def test_a_scenario_error_names_the_file_and_line(tmp_path):
    (tmp_path / "bad.yaml").write_text("version: 1\nsteps:\n  - stanby: node1\n")
    result = forebeat("plan", POSTGRES, "--scenario", tmp_path / "bad.yaml")
    assert "bad.yaml: line 3: " in result.stderr


def test_saved_cibs_replay_and_are_private(tmp_path):
    plan = answer("plan", POSTGRES, "--standby", "node1", "--save-rounds", tmp_path / "rounds",
                  "--save-cib", tmp_path / "end.xml")
    assert "<cib" not in json.dumps(plan)
    first = tmp_path / "rounds/round-1.xml"
    assert "Promote " in output_of(FOREBEAT, "simulate", "-x", first, "-R")
    assert answer("plan", tmp_path / "end.xml")["rounds"] == []
    assert not first.stat().st_mode & stat.S_IRWXO


def test_exit_1_means_no(tmp_path):
    def code(*words):
        return forebeat(*words).returncode

    assert code("plan", POSTGRES, "--node-fail", "node1") == 0
    assert code("plan", POSTGRES, "--option", "start-failure-is-fatal=false",
                "--meta", "vip:migration-threshold=0",
                "--op-fail", "vip:start", "--resource-fail", "vip") == 1
    assert code("sweep", POSTGRES) == 0
    assert code("sweep", POSTGRES, "--node-shutdown", "node3", "--only", "nodes") == 1
    assert code("diff", POSTGRES, POSTGRES) == 0
    banned = with_constraint(
        tmp_path, '<rsc_location id="cli-ban-db" rsc="db-clone" node="node1" score="-INFINITY"/>')
    assert code("diff", POSTGRES, banned) == 1
    assert (code("validate", banned), code("validate", banned, "--strict")) == (0, 1)
    dangling = with_constraint(tmp_path, '<rsc_order id="o" first="vip" then="gone"/>')
    assert code("validate", dangling) == 1


def test_a_sweep_streams_json_lines():
    lines = output_of(FOREBEAT, "sweep", POSTGRES, "--format", "jsonl").splitlines()
    messages = [json.loads(line) for line in lines]
    assert sum(len(each["results"]) for each in messages) == messages[0]["total"] > 0


@pytest.mark.parametrize("flags, shown", [([], True), (["--omit-effects"], False)])
def test_a_sweep_can_omit_its_effects(flags, shown):
    sweep = json.loads(output_of(FOREBEAT, "sweep", POSTGRES, "--format", "json", *flags))
    assert any(result["effects"] for result in sweep["results"]) == shown


def on_a_terminal(*words, **environment):
    ours, theirs = pty.openpty()
    subprocess.run([FOREBEAT, *words], stdout=theirs, check=True,
                   env={"TERM": "xterm", **environment})
    os.close(theirs)
    with open(ours, "rb", buffering=0) as screen:
        return screen.read(4096).decode()


def test_only_a_terminal_gets_colour():
    words = ["explain", POSTGRES, "vip"]
    assert "\033[" in on_a_terminal(*words)
    assert "\033[" not in on_a_terminal(*words, NO_COLOR="1")
    assert "\033[" not in output_of(FOREBEAT, *words)
    assert "\033[" in output_of(FOREBEAT, *words, "--color", "always")


def test_a_link_named_crm_simulate_is_that_command(tmp_path):
    (tmp_path / "crm_simulate").symlink_to(FOREBEAT.resolve())
    linked = output_of(tmp_path / "crm_simulate", "-x", POSTGRES, "-S")
    assert linked == output_of(FOREBEAT, "simulate", "-x", POSTGRES, "-S")
    assert "Revised Cluster Status" in linked


@pytest.mark.parametrize("line, offered", [
    ("pl", "plan"),
    ("plan cib.xml --node-s", "--node-shutdown"),
    ("check --format ju", "junit"),
    ("simulate --show-sc", "--show-scores"),
    ("completion z", "zsh"),
    ("plan ci", ""),
])
def test_bash_completes(line, offered):
    script = output_of(FOREBEAT, "completion", "bash")
    script += f"COMP_WORDS=(forebeat {line}); COMP_CWORD={len(line.split())}; _forebeat; "
    assert output_of("bash", "-c", script + 'echo "${COMPREPLY[*]}"').strip() == offered


def test_fish_completes(tool):
    script = output_of(FOREBEAT, "completion", "fish") + "complete -C 'forebeat plan --node-s'"
    assert output_of(tool("fish"), "-N", "-c", script).startswith("--node-shutdown\t")


def test_zsh_reads_its_completion(tool):
    script = "compdef() { echo $@ }\n" + output_of(FOREBEAT, "completion", "zsh")
    assert output_of(tool("zsh"), "-f", "-c", script) == "_forebeat forebeat\n"


def test_every_command_has_a_manual_page(tmp_path):
    output_of(FOREBEAT, "manual", tmp_path / "man1")
    assert (tmp_path / "man1/forebeat.1").read_text().startswith(".TH FOREBEAT 1")
    pages = {name: (tmp_path / f"man1/forebeat-{name}.1").read_text() for name in COMMANDS}
    assert "\\-\\-standby NODE" in pages["plan"]
    assert all(".SH EXAMPLES" in page for page in pages.values())
