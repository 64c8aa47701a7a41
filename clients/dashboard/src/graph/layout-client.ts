// Ending a worker is the only way to stop a layout. One is kept ready and is used again, so that a
// graph which has been fetched can be laid out even if the server has gone since.

import { Problem, UNREACHABLE } from "../api/client";
import type { Layout, LayoutRequest } from "./layout";

let idle: Worker | undefined;

export function prepareWorker(): Worker {
  if (idle) return idle;
  const worker = new Worker("layout-worker.js");
  worker.onerror = () => (idle = undefined);
  return (idle = worker);
}

export function layOutInWorker(request: LayoutRequest, abort: AbortSignal): Promise<Layout> {
  const worker = prepareWorker();
  idle = undefined;
  const stop = (): void => {
    worker.terminate();
    prepareWorker();
  };
  abort.addEventListener("abort", stop);
  return new Promise<Layout>((resolve, reject) => {
    worker.onmessage = ({ data: layout }: MessageEvent<Layout | null>) => {
      abort.removeEventListener("abort", stop);
      idle?.terminate();
      idle = worker;
      if (layout) resolve(layout);
      else reject(new Problem("The graph is too deep to lay out. Filter it by resource."));
    };
    // The worker catches its own errors, so this is one of fetching its script.
    worker.onerror = () => reject(new Problem(UNREACHABLE));
    worker.postMessage(request);
  });
}
