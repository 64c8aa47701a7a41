import { render } from "preact";
import "./styles/index.css";

render(<h1>Forebeat</h1>, document.body);
