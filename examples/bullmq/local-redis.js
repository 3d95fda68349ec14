import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";

export async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await new Promise((resolve) => server.close(resolve));
  return port;
}

/** Starts the `redis-server` on the PATH, on loopback, with nothing kept on disk. */
export async function startRedis(wantedPort, extraArgs = []) {
  const port = wantedPort ?? (await freePort());
  const args = ["--port", port, "--bind", "127.0.0.1", "--save", "", "--appendonly", "no", ...extraArgs];
  const child = spawn("redis-server", args, { stdio: ["ignore", "pipe", "inherit"] });
  const kill = () => child.kill("SIGKILL");
  process.once("exit", kill);
  await new Promise((resolve, reject) => {
    child.on("error", (cause) => reject(new Error("This needs redis-server on the PATH.", { cause })));
    child.on("exit", (code) => reject(new Error(`redis-server ended with code ${code}.`)));
    child.stdout.on("data", (text) => /ready to accept/i.test(text) && resolve());
  });
  return {
    port,
    child,
    async stop() {
      process.off("exit", kill);
      if (kill()) await once(child, "exit");
    },
  };
}
