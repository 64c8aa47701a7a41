import { spawn } from "node:child_process";
import { once } from "node:events";
import { type AddressInfo, connect, createServer } from "node:net";
import { expect, test } from "./dashboard";
import type { Server } from "./server";
import { shell } from "./shell";

async function freePort(): Promise<number> {
  const listener = createServer().listen(0, "127.0.0.1");
  await once(listener, "listening");
  const { port } = listener.address() as AddressInfo;
  await once(listener.close(), "close");
  return port;
}

function accepts(port: number): Promise<boolean> {
  const socket = connect(port, "127.0.0.1");
  return once(socket, "connect")
    .then(
      () => true,
      () => false,
    )
    .finally(() => socket.destroy());
}

/** Ends TLS and strips the prefix, as docs/dashboard.md shows. Its certificate is site.pem. */
export async function startHaproxy(server: Server, prefix: string): Promise<Server> {
  const port = await freePort();
  const configuration = `
defaults
    mode http
    timeout connect 30s
    timeout client 5m
    timeout server 5m
listen site
    bind 127.0.0.1:${port} ssl crt site.pem alpn h2,http/1.1
    http-request deny deny_status 404 unless { path_beg ${prefix} }
    http-request replace-path ${prefix}(.*) /\\1
    server one ${new URL(server.url).host}
`;
  const made = shell(
    "openssl req -x509 -newkey rsa:2048 -nodes -days 2 -subj /CN=127.0.0.1" +
      " -addext subjectAltName=IP:127.0.0.1 -keyout site.pem.key -out site.pem",
    { "haproxy.cfg": configuration },
  );
  expect(made.status, made.output).toBe(0);
  const child = spawn("haproxy", ["-db", "-f", "haproxy.cfg"], {
    cwd: test.info().outputPath(),
    env: { PATH: `${process.env.PATH}:/usr/sbin` },
    stdio: ["ignore", "ignore", "inherit"],
  });
  await once(child, "spawn");
  await expect.poll(() => accepts(port)).toBe(true);
  const stop = async () => child.kill("SIGKILL") && once(child, "exit");
  return { url: `https://127.0.0.1:${port}${prefix}`, stop };
}
