import { Problem } from "../api/client";
import type { Layout, LayoutRequest } from "./layout";

/** Each layout has a worker of its own, because ending the worker is the only way to stop one. */
export function layOutInWorker(request: LayoutRequest, abort: AbortSignal): Promise<Layout> {
  const worker = new Worker("layout-worker.js");
  abort.addEventListener("abort", () => worker.terminate());
  return new Promise<Layout>((resolve, reject) => {
    worker.onmessage = (event: MessageEvent<Layout>) => resolve(event.data);
    worker.onerror = () =>
      reject(new Problem("The graph cannot be laid out. Filter it by resource."));
    worker.postMessage(request);
  }).finally(() => worker.terminate());
}
