import { type ChildProcess, execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

const binary = fileURLToPath(new URL("../../../bin/hone", import.meta.url));
const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith("HONE_")));

/** The real `hone serve`, with its own Postgres in a temporary folder. */
export class Server {
  url = "";
  private readonly data = mkdtempSync(join(tmpdir(), "hone-e2e-"));
  private child?: ChildProcess;

  /** `flags` are further flags of `hone serve`. */
  constructor(private readonly flags: string[] = []) {}

  async start(listen = "127.0.0.1:0") {
    const child = spawn(
      binary,
      [
        "serve",
        "--data",
        this.data,
        "--listen",
        listen,
        "--log-level",
        "warn",
        "--webhook-allow",
        "127.0.0.1/32",
        ...this.flags,
      ],
      {
        env,
        stdio: ["ignore", "pipe", "inherit"],
      },
    );
    this.child = child;
    for await (const line of createInterface(child.stdout)) {
      const [, url] = /listening at (\S+)/.exec(line) ?? [];
      if (!url) continue;
      this.url = url;
      child.stdout.resume();
      return;
    }
    throw new Error("hone serve ended before it listened");
  }

  async stop() {
    if (this.child?.kill()) await once(this.child, "exit");
  }

  async remove() {
    await this.stop();
    rmSync(this.data, { recursive: true, force: true });
  }

  /** Runs an operator's command on this server's data, and returns what it prints. */
  async operate(...args: string[]) {
    return (await promisify(execFile)(binary, [...args, "--data", this.data], { env })).stdout.trim();
  }
}
