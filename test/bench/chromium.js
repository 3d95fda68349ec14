import { buildSync } from "esbuild";
import { launchChromium } from "../browser/chromium.js";
import { loadSites, PEER } from "./corpus.js";
import { ratioTable } from "./measure.js";

export default async function run({ robots }) {
  const { outputFiles } = buildSync({
    stdin: { contents: 'export * from "./workloads.js"', resolveDir: import.meta.dirname },
    bundle: true,
    minify: true,
    globalName: "workloads",
    write: false,
    logLevel: "error",
  });
  const sites = loadSites(robots).map(({ bytes, urls }) => ({ base64: bytes.toBase64(), urls }));
  const browser = await launchChromium();
  const page = await browser.newPage();
  await page.addScriptTag({ content: outputFiles[0].text });
  const rows = await page.evaluate(
    (json) =>
      workloads.timeWorkloads(
        JSON.parse(json).map(({ base64, urls }) => {
          const bytes = Uint8Array.fromBase64(base64);
          return { bytes, urls, text: new TextDecoder().decode(bytes) };
        }),
      ),
    JSON.stringify(sites),
  );
  ratioTable(`robots.txt in Chromium ${browser.version()}: ${sites.length} files, against ${PEER}`, rows);
  await browser.close();
}
