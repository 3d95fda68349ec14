import type { Analysis } from "./answer.js";
import { Controls } from "./controls.js";
import { byId } from "./dom.js";
import { AnswerView } from "./render.js";
import { fromHash, isTooLong, keepInTab, keptInTab, toHash } from "./storage.js";
import { EMPTY, EXAMPLE, type Work } from "./work.js";

/** Work starts only in a pause of the typing. */
const PAUSE_MS = 150;

const controls = new Controls(changed);
const answerView = new AnswerView(byId("answer"), controls.robots);
const findingsView = new AnswerView(byId("findings"), controls.robots);
const writtenText = byId<HTMLTextAreaElement>("written-text");
const worker = new Worker("dist/worker.js");
/** Counts the changes, so that an answer to an earlier text is known as such. */
let version = 0;
/** The version that the worker is busy with. */
let analysing: number | undefined;
let pause: number | undefined;
/** The address that the work on show belongs to. It is unset while that work is being loaded. */
let hash: string | undefined;

function notify(text: string): void {
  byId("notice").textContent = text;
}

function analyse(): void {
  if (analysing !== undefined) return;
  analysing = version;
  worker.postMessage(controls.work);
}

function showAnalysis({ answer, findings, marks }: Analysis): void {
  answerView.show(answer);
  findingsView.show(findings);
  Object.assign(byId("to-findings"), {
    textContent: findings.headline,
    hidden: findings.sections.length === 0,
  });
  byId("written").hidden = answer.written === undefined;
  writtenText.value = answer.written ?? "";
  const deciding = answer.sections.flatMap(({ rows }) => rows.flatMap(({ place }) => place?.line ?? []));
  controls.robots.mark(marks, new Set(deciding));
}

function describeWork(work: Work): void {
  byId("show-example").hidden = JSON.stringify({ ...work, view: EMPTY.view }) !== JSON.stringify(EMPTY);
  if (!isTooLong(location.hash))
    notify(
      work.examples
        ? "This is an example. It goes away when you paste a file, a page or headers of your own."
        : "",
    );
  else if (keepInTab(location.hash, work))
    notify("This is too long for a link. It is kept in this tab; to share it, send the file itself.");
  else notify("This is too long for a link, and the browser cannot keep it. A reload will lose it.");
}

async function saveInAddress(): Promise<void> {
  const [work, saving] = [controls.work, version];
  const next = await toHash(work);
  if (saving !== version) return;
  hash = next;
  history.replaceState(null, "", hash);
  describeWork(work);
}

function markStale(): void {
  version++;
  answerView.markStale();
  findingsView.markStale();
  clearTimeout(pause);
}

function changed(): void {
  markStale();
  pause = setTimeout(() => {
    pause = undefined;
    analyse();
    void saveInAddress();
  }, PAUSE_MS);
}

function keep(): void {
  if (hash !== undefined) keepInTab(hash, controls.work);
}

/** Shows other work as a new step in the history, so that Back undoes it. */
function replaceWork(work: Work): void {
  keep();
  history.pushState(null, "", "#new");
  hash = location.hash;
  controls.work = work;
  changed();
}

async function load(): Promise<void> {
  keep();
  markStale();
  hash = undefined;
  const address = location.hash;
  const work = keptInTab(address) ?? (address ? await fromHash(address).catch(() => undefined) : EXAMPLE);
  if (address !== location.hash) return;
  controls.work = work ?? EMPTY;
  pause = undefined;
  analyse();
  if (work) {
    hash = address;
    describeWork(work);
    // What the tab has kept may be newer than the address.
    if (work !== EXAMPLE) await saveInAddress();
  } else if (isTooLong(address))
    notify("The work was too long to fit in this link. Ask the sender for the file itself.");
  else notify("This link is damaged or cut short, so its work could not be read.");
}

async function copy(text: string, done: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
    notify(done);
  } catch {
    notify("The browser did not allow copying. Select the text or the address, and copy it by hand.");
  }
}

worker.addEventListener("message", ({ data }: MessageEvent<Analysis>) => {
  const isCurrent = analysing === version;
  analysing = undefined;
  if (isCurrent) showAnalysis(data);
  else if (pause === undefined) analyse();
});
worker.addEventListener("error", ({ message = "The page's script could not be loaded." }) => {
  analysing = undefined;
  answerView.show({ tone: "error", headline: "This could not be checked.", notes: [message], sections: [] });
});

byId("clear").onclick = () => replaceWork({ ...EMPTY, view: controls.work.view });
byId("show-example").onclick = () => {
  replaceWork({ ...EXAMPLE, view: controls.work.view });
  byId("clear").focus();
};
byId("share").onclick = async () => {
  await saveInAddress();
  if (!isTooLong(location.hash))
    await copy(location.href, "The link is copied. It holds everything that you have entered.");
};
byId("copy-written").onclick = () => copy(writtenText.value, "The file is copied. Serve it as /robots.txt.");
byId("use-written").onclick = () => {
  const { work } = controls;
  const withoutExamples = {
    ...work,
    ...Object.fromEntries(work.examples.split("\n").map((field) => [field, ""])),
  };
  replaceWork({
    ...withoutExamples,
    examples: "",
    previous: withoutExamples.robots,
    robots: writtenText.value,
    view: "compare",
  });
  controls.robots.goTo(1);
};
byId("to-findings").onclick = (event) => {
  // Following the link would replace the work in the address.
  event.preventDefault();
  byId("findings").focus();
};
// A reload asks for the address as it is at the first of these events, and Back for the one at the second.
addEventListener("beforeunload", keep);
addEventListener("pagehide", keep);
addEventListener("popstate", load);
void load();
