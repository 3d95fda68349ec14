// npm run tester [-- PORT]
// Also writes dist/ here, after which index.html, style.css and dist/ work on any static host.
import { context } from "esbuild";

const folder = import.meta.dirname;
const bundler = await context({
  entryPoints: [`${folder}/src/main.ts`, `${folder}/src/worker.ts`],
  outdir: `${folder}/dist`,
  bundle: true,
  minify: true,
  logLevel: "error",
});
await bundler.rebuild();
const { port } = await bundler.serve({
  servedir: folder,
  host: "127.0.0.1",
  port: Number(process.argv[2] ?? 0),
});
console.log(`The tester is at http://127.0.0.1:${port}/`);
