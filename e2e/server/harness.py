"""Starts the real server, and talks to it as its users' programs do."""

from __future__ import annotations

import functools
import http.client
import json
import os
import socket
import ssl
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import grpc  # type: ignore[import]
from google.protobuf import descriptor_pb2, message_factory  # type: ignore[import]

PATIENCE = 60  # Seconds. Only a failing test waits this long.
SERVICE = "forebeat.v1.Scheduler"
ROOT = Path.cwd()
# Bazel runs a test among the built files; by hand it runs at the top of the checkout.
BUILT = ROOT / "bazel-bin" if (ROOT / "bazel-bin").exists() else ROOT
FOREBEATD = BUILT / "service/forebeatd"
FOREBEAT = BUILT / "clients/cli/forebeat"
GATED_SERVER = BUILT / "e2e/server/gated_server"
# For answers that hold a time, and are compared with each other.
NOW = "2030-01-31T22:00:00Z"
POSTGRES = ROOT / "examples/postgres.xml"
# How a request starts, for tests that write their own.
POST = b"POST /v1/schedule HTTP/1.1\r\nHost: localhost\r\n"


def wait_until(condition: Callable[[], object]) -> None:
    give_up = time.monotonic() + PATIENCE
    while not condition():
        if time.monotonic() > give_up:
            raise TimeoutError("it never happened")
        time.sleep(0.01)


def run(*command: object, **options: Any) -> subprocess.CompletedProcess[str]:
    return subprocess.run([str(word) for word in command], capture_output=True, text=True,
                          timeout=5 * PATIENCE, **options)


def output_of(*command: object, **options: Any) -> str:
    result = run(*command, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


@functools.cache
def _message_types() -> Any:
    files = descriptor_pb2.FileDescriptorSet.FromString((BUILT / "api/descriptors.pb").read_bytes())
    return message_factory.GetMessages(list(files.file))


def message_type(name: str) -> Any:
    return _message_types()["forebeat.v1." + name]


def rpc(channel: Any, method: str) -> Any:
    """A callable for one method of the service."""
    streams = method in ("Sweep", "Check", "History", "Audit")
    bind = channel.unary_stream if streams else channel.unary_unary
    return bind(f"/{SERVICE}/{method}", lambda request: request.SerializeToString(),
                message_type(method + "Response").FromString)


@dataclass
class Response:
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    @staticmethod
    def read(connection: http.client.HTTPConnection) -> Response:
        response = connection.getresponse()
        return Response(response.status, response.headers, response.read())

    @property
    def text(self) -> str:
        return self.body.decode()

    @property
    def json(self) -> Any:
        return json.loads(self.body)

    @property
    def error(self) -> tuple[int, str]:
        return self.status, self.json["error"]["code"]


class Server:
    """A forebeatd on free ports of the loopback interface."""

    def __init__(self, *flags: object, program: Path = FOREBEATD,
                 environment: Mapping[str, str] | None = None, cwd: Path | None = None) -> None:
        self.tls: ssl.SSLContext | None = None
        self._log = tempfile.NamedTemporaryFile()
        self._channel: Any = None
        command = [program, "--http", "127.0.0.1:0", "--grpc", "127.0.0.1:0", *flags]
        self.process = subprocess.Popen([str(word) for word in command], stderr=self._log, cwd=cwd,
                                        env={**os.environ, **(environment or {})})
        wait_until(lambda: self.process.poll() is not None or "listening" in self.log)
        assert self.process.poll() is None, self.log
        [listening] = self.events("listening")
        self.url: str = listening["http"]
        self.http_address = self.url.rpartition("/")[2]
        self.grpc_address: str = listening["grpc"]

    def stop(self) -> int:
        if self._channel:
            self._channel.close()
        self.process.terminate()
        try:
            return self.process.wait(PATIENCE)
        finally:
            self.process.kill()

    @property
    def log(self) -> str:
        return Path(self._log.name).read_text()

    def events(self, name: str) -> list[Any]:
        lines = map(json.loads, self.log.split("\n")[:-1])
        return [line for line in lines if line["event"] == name]

    def connect(self) -> http.client.HTTPConnection:
        if self.tls:
            return http.client.HTTPSConnection(self.http_address, timeout=PATIENCE,
                                               context=self.tls)
        return http.client.HTTPConnection(self.http_address, timeout=PATIENCE)

    def socket(self) -> socket.socket:
        host, _, port = self.http_address.rpartition(":")
        return socket.create_connection((host, int(port)), PATIENCE)

    def exchange(self, sent: bytes) -> bytes:
        """Sends the bytes, closes that side, and returns all that comes back."""
        with self.socket() as client:
            client.sendall(sent)
            client.shutdown(socket.SHUT_WR)
            return client.makefile("rb").read()

    def request(self, verb: str, target: str, body: bytes | Iterable[bytes] | None = None,
                headers: Mapping[str, str] | None = None) -> Response:
        connection = self.connect()
        try:
            connection.request(verb, target, body, headers or {})
            return Response.read(connection)
        finally:
            connection.close()

    def get(self, target: str, headers: Mapping[str, str] | None = None) -> Response:
        return self.request("GET", target, None, headers)

    def post(self, target: str, body: bytes | Iterable[bytes],
             headers: Mapping[str, str] | None = None) -> Response:
        return self.request("POST", target, body, headers)

    def post_json(self, target: str, message: object) -> Response:
        return self.post(target, json.dumps(message).encode(), {"Content-Type": "application/json"})

    @property
    def channel(self) -> Any:
        if not self._channel:
            self._channel = grpc.insecure_channel(
                self.grpc_address,
                [("grpc.max_receive_message_length", -1), ("grpc.enable_http_proxy", 0)])
        return self._channel

    def call(self, method: str, **fields: object) -> Any:
        request = message_type(method + "Request")(**fields)
        return rpc(self.channel, method)(request, timeout=PATIENCE)

    def metric(self, series: str) -> float:
        samples = (line.rpartition(" ") for line in self.get("/metrics").text.splitlines())
        return sum(float(value) for name, _, value in samples if name == series)
