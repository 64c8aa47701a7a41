import os
import shutil

import pytest

from harness import POSTGRES, Server


@pytest.fixture(scope="session")
def cib():
    return POSTGRES.read_bytes()


@pytest.fixture(scope="session")
def server():
    """One server with the default settings, for tests that leave it as they found it."""
    shared = Server()
    yield shared
    assert shared.stop() == 0, shared.log


@pytest.fixture
def start():
    """Starts servers, each of which must exit 0 on SIGTERM after the test."""
    servers = []

    def start_server(*flags, **options):
        servers.append(Server(*flags, **options))
        return servers[-1]

    yield start_server
    for each in servers:
        assert each.stop() == 0, each.log


@pytest.fixture
def tool():
    """Finds a program that ./dev does not install. Only CI insists on it."""

    def find(name):
        path = shutil.which(name)
        if path is None:
            (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not installed")
        return path

    return find
