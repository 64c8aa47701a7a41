"""Runs a command beside a DNS server on loopback, to which every name is 127.0.0.1.

Start it in a network namespace of its own, as with `unshare --net`.
"""

import socket
import struct
import subprocess
import sys
import threading

TYPE_A = b"\0\1"
# A pointer to the question's name, its type and class, a minute to live, and four bytes.
LOOPBACK = b"\xc0\x0c" + struct.pack("!HHIH4B", 1, 1, 60, 4, 127, 0, 0, 1)


def answer(server: socket.socket) -> None:
    while True:
        query, client = server.recvfrom(512)
        question = query[12:query.index(b"\0", 12) + 5]
        known = question[-4:-2] == TYPE_A
        header = query[:2] + struct.pack("!5H", 0x8180, 1, known, 0, 0)
        server.sendto(header + question + LOOPBACK * known, client)


def main() -> None:
    subprocess.run(["busybox", "ip", "link", "set", "lo", "up"], check=True)
    server = socket.socket(type=socket.SOCK_DGRAM)
    server.bind(("127.0.0.1", 53))
    threading.Thread(target=answer, args=[server], daemon=True).start()
    sys.exit(subprocess.run(sys.argv[1:]).returncode)


if __name__ == "__main__":
    main()
