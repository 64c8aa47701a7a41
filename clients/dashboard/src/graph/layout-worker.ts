import { type LayoutRequest, layOut } from "./layout";

self.onmessage = (event: MessageEvent<LayoutRequest>) => self.postMessage(layOut(event.data));
