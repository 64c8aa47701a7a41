"""What ./dev install and ./dev package make, run away from the checkout."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys

import pytest
import yaml

from harness import BUILT, FOREBEATD, POSTGRES, ROOT, output_of, run


@pytest.fixture(scope="module")
def unpacked(tmp_path_factory):
    folder = tmp_path_factory.mktemp("package")
    output_of(ROOT / "deploy/debian/build-package", BUILT, folder)
    [package] = folder.glob("*.deb")
    output_of("dpkg-deb", "--raw-extract", package, folder / "root")
    return folder / "root"


def check_main_job(start, prefix):
    example = prefix / "share/doc/forebeat/examples/postgres.xml"
    server = start(program=prefix / "bin/forebeatd", cwd=prefix)
    report = server.post("/v1/schedule?node_fail=node1&format=text", example.read_bytes()).text
    assert "Promote" in report
    assert report == output_of(prefix / "bin/forebeat", "simulate", "-Rx", example,
                               "--node-fail=node1", cwd=prefix)
    assert "<title>" in server.get("/").text and server.get("/app.js").status == 200


def test_an_installation_does_the_main_job(start, tmp_path):
    prefix = tmp_path / "with space"
    output_of(ROOT / "deploy/install", BUILT, prefix)
    check_main_job(start, prefix)
    assert "max\\-request\\-bytes" in (prefix / "share/man/man8/forebeatd.8").read_text()


def test_the_package_does_the_main_job(start, unpacked):
    check_main_job(start, unpacked / "usr")
    for path in ("usr/share/man/man1/forebeat.1.gz", "usr/share/man/man8/forebeatd.8.gz",
                 "usr/share/bash-completion/completions/forebeat", "etc/default/forebeatd"):
        assert (unpacked / path).stat().st_size > 0
    assert "libprometheus-cpp-core" in (unpacked / "DEBIAN/control").read_text()


@pytest.fixture(scope="module")
def tarball(tmp_path_factory):
    folder = tmp_path_factory.mktemp("portable")
    return output_of(ROOT / "deploy/portable/build-tarball", BUILT, folder).strip()


@pytest.fixture
def bare(tmp_path, tool):
    """A root that has a static busybox and no library."""
    root = tmp_path / "root"
    for folder in ("bin", "etc", "dev"):
        (root / folder).mkdir(parents=True)
    shutil.copy(tool("busybox"), root / "bin")
    for applet in ("sh", "readlink"):
        (root / "bin" / applet).symlink_to("busybox")
    (root / "etc/hosts").write_text("127.0.0.1 ours.test\n")
    return root


def as_root(*command):
    return [*([] if os.geteuid() == 0 else ["unshare", "--map-root-user"]), *command]


def within(root, *command):
    return as_root(shutil.which("chroot", path="/usr/sbin:/usr/bin"), root, *command)


def start_within(start, root, *command, **options):
    program = root.with_name("start")
    program.write_text(f'#!/bin/sh\nexec {shlex.join(map(str, within(root, *command)))} "$@"\n')
    program.chmod(0o755)
    return start(program=program, **options)


def test_the_tarball_works_wherever_it_is_unpacked(start, tarball, tmp_path):
    (tmp_path / "with space").mkdir()
    output_of("tar", "-xf", tarball, "-C", tmp_path / "with space")
    prefix = tmp_path / "with space/forebeat"
    check_main_job(start, prefix)
    (tmp_path / "crm_simulate").symlink_to(prefix / "bin/forebeat")
    assert "Cluster Status" in output_of(tmp_path / "crm_simulate", "-Sx", POSTGRES)


def test_the_tarball_needs_no_library_of_the_host(start, tarball, bare):
    output_of("tar", "-xf", tarball, "-C", bare)
    (bare / "cib.xml").write_text(POSTGRES.read_text(), encoding="utf-16")
    server = start_within(start, bare, "/forebeat/bin/forebeatd")
    assert "<title>" in server.get("/").text
    plan = within(bare, "/forebeat/bin/forebeat", "plan", "/cib.xml", "--node-fail", "node1",
                  "--time-zone", "Europe/Berlin")
    by_name = server.grpc_address.replace("127.0.0.1", "ours.test")
    assert "node1 is fenced" in output_of(*plan)
    assert "node1 is fenced" in output_of(*plan, "--server", by_name)


def test_the_tarball_resolves_names_by_dns_whatever_modules_the_host_lists(tarball, bare):
    output_of("tar", "-xf", tarball, "-C", bare)
    (bare / "dev/null").touch()
    (bare / "etc/resolv.conf").write_text("nameserver 127.0.0.1\n")
    (bare / "etc/nsswitch.conf").write_text(
        "hosts: files myhostname resolve [!UNAVAIL=return] dns\n")
    script = """/forebeat/bin/forebeatd --http off --grpc by-dns.test:50051 2>/log &
        until busybox grep -q -v '^$' /log; do busybox sleep 0.1; done
        /forebeat/bin/forebeat audit /forebeat/share/doc/forebeat/examples \
            --server by-dns.test:50051
        kill $!"""
    assert "clusters are fine" in output_of(
        *as_root("unshare", "--net", sys.executable, ROOT / "e2e/server/name_server.py"),
        *within(bare, "/bin/sh", "-c", script))


def test_the_containers_entry_point_needs_only_the_tarball(start, tarball, tmp_path, cib):
    (tmp_path / "root").mkdir()
    output_of("tar", "-xf", tarball, "-C", tmp_path / "root")
    recipe = (ROOT / "deploy/container/Dockerfile").read_text().replace("\\\n", "")
    entry_point = json.loads(re.search("^ENTRYPOINT (.*)", recipe, re.MULTILINE)[1])
    settings = re.findall(r"(\w+)=(\S+)", " ".join(re.findall("^ENV (.*)", recipe, re.MULTILINE)))
    server = start_within(start, tmp_path / "root", *entry_point, environment=dict(settings))
    assert server.post("/v1/plan?time_zone=Europe/Berlin", cib.decode().encode("utf-16")).status \
        == 200


def test_the_rpm_installs_upgrades_and_removes(tarball, bare, tmp_path, tool):
    def rpm(*words):
        return output_of(*as_root(tool("rpm"), "--root", bare, "--dbpath", "/rpmdb", *words))

    for release in (1, 2):
        output_of(ROOT / "deploy/rpm/build-package", tarball, tmp_path, release)
    first, second = sorted(tmp_path.glob("*.rpm"))
    needs = set(rpm("--query", "--requires", "--package", first).splitlines())
    assert {need for need in needs if not need.startswith("rpmlib(")} == {"/bin/sh"}

    # No package owns this root's shell.
    rpm("--install", "--nodeps", first)
    (bare / "etc/default/forebeatd").write_text("FOREBEATD_WORKERS=3\n")
    rpm("--upgrade", "--nodeps", second)
    assert rpm("--query", "--queryformat", "%{release}", "forebeat") == "2"
    assert (bare / "etc/default/forebeatd").read_text() == "FOREBEATD_WORKERS=3\n"
    example = "/usr/share/doc/forebeat/examples/postgres.xml"
    output_of(*within(bare, "/usr/bin/forebeat", "plan", example))
    for path in ("lib/systemd/system/forebeatd.service", "share/man/man1/forebeat.1",
                 "lib/systemd/system/forebeat-audit.timer", "share/forebeat/audit-alerts.yaml",
                 "share/bash-completion/completions/forebeat"):
        assert (bare / "usr" / path).is_file()
    rpm("--erase", "forebeat")
    assert [path for path in (bare / "usr").rglob("*") if not path.is_dir()] == []


def test_systemd_accepts_the_unit_and_finds_it_hardened(unpacked, tmp_path, tool):
    unit = tmp_path / "forebeatd.service"
    text = (unpacked / "lib/systemd/system/forebeatd.service").read_text()
    unit.write_text(text.replace("=/usr/bin/", f"={unpacked}/usr/bin/"))
    verdict = subprocess.run([tool("systemd-analyze"), "verify", "--man=no", unit],
                             capture_output=True, text=True)
    assert verdict.returncode == 0 and unit.name not in verdict.stderr
    output_of("systemd-analyze", "security", "--offline=true", "--threshold=15", unit)


def test_systemd_accepts_the_timer(unpacked, tool):
    units = sorted((unpacked / "lib/systemd/system").glob("forebeat-audit.*"))
    verdict = run(tool("systemd-analyze"), "verify", "--man=no", *units)
    assert len(units) == 2 and verdict.returncode == 0 and "forebeat" not in verdict.stderr


def test_the_kubernetes_base_builds_and_fits_the_server(server, tool):
    built = output_of(tool("kustomize"), "build", "--load-restrictor=LoadRestrictionsNone",
                      ROOT / "deploy/kubernetes")
    kinds = {each["kind"]: each for each in yaml.safe_load_all(built)}
    assert set(kinds) == {"Deployment", "Service", "HorizontalPodAutoscaler", "PodDisruptionBudget"}
    [container] = kinds["Deployment"]["spec"]["template"]["spec"]["containers"]
    for probe in ("livenessProbe", "readinessProbe"):
        assert server.get(container[probe]["httpGet"]["path"]).status == 200
    # ForebeatDown may ask for nothing but what a scrape of the annotated port brings.
    annotations = kinds["Deployment"]["spec"]["template"]["metadata"]["annotations"]
    assert {"name": "http", "containerPort": int(annotations["prometheus.io/port"])} \
        in container["ports"]
    [group] = yaml.safe_load((ROOT / "deploy/prometheus/alerts.yaml").read_text())["groups"]
    [down] = [rule["expr"] for rule in group["rules"] if rule["alert"] == "ForebeatDown"]
    assert re.fullmatch(r"absent\((\w+)\)", down)[1] + "{" in server.get("/metrics").text
    usage = output_of(FOREBEATD, "--help")
    assert all(f"Env:{variable['name']})" in usage for variable in container["env"])
