import "uplot/dist/uPlot.min.css";
import "./styles/base.css";
import "./styles/parts.css";
import "./styles/forms.css";
import "./styles/now.css";
import "./styles/savings.css";
import { render } from "preact";
import { createClient } from "./api/client.ts";
import { App } from "./app.tsx";

render(<App client={createClient()} />, document.body);
