"""What ./dev install and ./dev package make, run away from the checkout."""

import subprocess

import pytest
import yaml

from harness import BUILT, FOREBEATD, ROOT, output_of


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


def test_systemd_accepts_the_unit_and_finds_it_hardened(unpacked, tmp_path, tool):
    unit = tmp_path / "forebeatd.service"
    text = (unpacked / "lib/systemd/system/forebeatd.service").read_text()
    unit.write_text(text.replace("=/usr/bin/", f"={unpacked}/usr/bin/"))
    verdict = subprocess.run([tool("systemd-analyze"), "verify", "--man=no", unit],
                             capture_output=True, text=True)
    assert verdict.returncode == 0 and unit.name not in verdict.stderr
    output_of("systemd-analyze", "security", "--offline=true", "--threshold=15", unit)


def test_the_kubernetes_base_builds_and_fits_the_server(server, tool):
    built = output_of(tool("kustomize"), "build", "--load-restrictor=LoadRestrictionsNone",
                      ROOT / "deploy/kubernetes")
    kinds = {each["kind"]: each for each in yaml.safe_load_all(built)}
    assert set(kinds) == {"Deployment", "Service", "HorizontalPodAutoscaler", "PodDisruptionBudget"}
    [container] = kinds["Deployment"]["spec"]["template"]["spec"]["containers"]
    for probe in ("livenessProbe", "readinessProbe"):
        assert server.get(container[probe]["httpGet"]["path"]).status == 200
    usage = output_of(FOREBEATD, "--help")
    assert all(f"Env:{variable['name']})" in usage for variable in container["env"])
