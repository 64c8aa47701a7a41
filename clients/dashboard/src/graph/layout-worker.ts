import { type LayoutRequest, layOut } from "./layout";

self.onmessage = (event: MessageEvent<LayoutRequest>) => {
  try {
    self.postMessage(layOut(event.data));
  } catch {
    // dagre recurses along each chain, and a long one overflows the stack.
    self.postMessage(null);
  }
};
