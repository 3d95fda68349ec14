import { lintRobotsTxt, parseRobotsTxt, productToken } from "robots-policy";
import { byId, element, linesOf } from "./dom.js";

const MODES = ["rfc9309", "google", "legacy"];
const LINE_HEIGHT = 22;
const MAX_ROWS = 200;
const editor = byId("robots");

editor.addEventListener("scroll", () => {
  byId("backdrop").style.translate = `0 ${-editor.scrollTop}px`;
});

function lineButton(line) {
  const button = element("button", "", `line ${line}`);
  button.addEventListener("click", () => {
    const lines = editor.value.split("\n", line);
    const end = lines.join("\n").length;
    editor.focus();
    editor.setSelectionRange(end - lines.at(-1).length, end);
    editor.scrollTop = (line - 4) * LINE_HEIGHT;
  });
  return button;
}

const verdictOf = ({ allowed }) => (allowed ? "allowed" : "disallowed");

function verdictCell(explanation) {
  const why = explanation.rule
    ? lineButton(explanation.rule.line)
    : element("small", "", explanation.reason.replace("matching-", "").replaceAll("-", " "));
  return element("td", "", element("strong", verdictOf(explanation), verdictOf(explanation)), why);
}

function mark(explanation) {
  const bar = element("div", verdictOf(explanation));
  bar.style.top = `${(explanation.rule.line - 1) * LINE_HEIGHT}px`;
  return bar;
}

export function showVerdicts(agent) {
  // Google's matcher takes a bare token.
  const agents = { google: productToken(agent) ?? "*" };
  const readings = MODES.map((mode) =>
    parseRobotsTxt(editor.value, { mode }).forAgent(agents[mode] ?? agent),
  );
  const urls = linesOf("urls");
  const rows = urls
    .slice(0, MAX_ROWS)
    .map((url) => ({ url, answers: readings.map((rules) => rules.explain(url)) }));
  byId("verdicts").replaceChildren(
    ...rows.map(({ url, answers }) => element("tr", "", element("th", "", url), ...answers.map(verdictCell))),
  );
  const deciding = new Map(rows.map(({ answers: [first] }) => [first.rule?.line, first]));
  deciding.delete(undefined);
  byId("marks").replaceChildren(...[...deciding.values()].map(mark));
  const { crawlDelay } = readings[0];
  byId("summary").textContent = [
    `${rows.filter(({ answers }) => answers[0].allowed).length} of ${rows.length} allowed by RFC 9309.`,
    urls.length > MAX_ROWS ? `Only the first ${MAX_ROWS} URLs are checked.` : "",
    crawlDelay === undefined ? "" : `Crawl-delay: ${crawlDelay} s.`,
  ].join(" ");
}

export function showFile() {
  byId("numbers").textContent = editor.value
    .split("\n")
    .map((_, index) => index + 1)
    .join("\n");
  const findings = lintRobotsTxt(editor.value);
  const items = findings
    .slice(0, MAX_ROWS)
    .map(({ severity, line, message }) =>
      element("li", "", element("strong", severity, severity), " ", lineButton(line), `: ${message}`),
    );
  if (findings.length > MAX_ROWS) items.push(element("li", "", `And ${findings.length - MAX_ROWS} more.`));
  byId("findings").replaceChildren(...(items.length > 0 ? items : [element("li", "", "None.")]));
}
