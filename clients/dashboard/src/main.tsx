import { render } from "preact";
import { App } from "./shell/App";
import { listen } from "./shell/input";
import "./styles/index.css";

listen();
render(<App />, document.body.appendChild(document.createElement("div")));
