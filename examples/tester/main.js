import { byId } from "./dom.js";
import { showDecision } from "./page-pane.js";
import { showFile, showVerdicts } from "./robots-pane.js";

function update(event) {
  const agent = byId("agent").value.trim();
  byId("problem").textContent = agent ? "" : 'No crawler is named, so the "*" group is shown.';
  if (!event || event.target.id === "robots") showFile();
  showVerdicts(agent || "*");
  showDecision(agent || "*");
}

document.addEventListener("input", update);
update();
