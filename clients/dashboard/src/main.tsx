import { render } from "preact";
import { prepareWorker } from "./graph/layout-client";
import { App } from "./shell/App";
import { listen } from "./shell/input";
import { followHistory } from "./state/navigation";
import "./styles/index.css";

listen();
followHistory();
prepareWorker();
render(<App />, document.body.appendChild(document.createElement("div")));
