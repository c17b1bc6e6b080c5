import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { afterAll, expect, vi } from "vitest";
import { copyProject } from "../../scripts/site/copy-project.js";
import { PATIENCE } from "./visit.js";

/** A copy of the project that a test may edit, whose studies have few trials. */
export function useCheckout() {
  const folder = mkdtempSync(join(tmpdir(), "guardian-site-"));
  const path = (file) => join(folder, file);
  const read = (file) => readFileSync(path(file), "utf8");
  const write = (file, text) => {
    mkdirSync(dirname(path(file)), { recursive: true });
    writeFileSync(path(file), text);
  };
  const edit = (file, from, to) => write(file, read(file).replace(from, to));
  const running = new Set();

  copyProject(folder);
  for (const loader of readdirSync("src/data")) {
    edit(`src/data/${loader}`, /(?<=TRIALS = )\d\d+/g, "5");
    edit(`src/data/${loader}`, /(?<=STAGES = |controls: )\[.*?\]/g, "[5]");
    edit(`src/data/${loader}`, /stagesFrom\(\d+\)/g, "() => [1]");
    edit(`src/data/${loader}`, /BUDGET = \d+/, "BUDGET = 500");
  }
  edit("src/host/benefit.ts", /GENERATED_DRIVES = \d+/, "GENERATED_DRIVES = 1");
  edit("src/host/benefit.ts", /GENERATED_CRASHES = \d+/, "GENERATED_CRASHES = 5");

  function npm(words, variables) {
    const env = { ...process.env, INIT_CWD: folder, ...variables };
    const child = spawn("npm", ["run", ...words], { cwd: folder, env, detached: true });
    const job = {
      output: "",
      ended: once(child, "close").then(([code]) => (running.delete(job), code)),
      stop: () => (process.kill(-child.pid), job.ended),
    };
    for (const stream of [child.stdout, child.stderr]) {
      stream.on("data", (data) => (job.output += stripVTControlCharacters(String(data))));
    }
    running.add(job);
    return job;
  }

  async function dev(variables) {
    const server = npm(["dev", "--", "--no-open"], variables);
    const address = /http:\/\/127\.0\.0\.1:\d+\//;
    await vi.waitFor(() => expect(server.output).toMatch(address), PATIENCE);
    return Object.assign(server, { url: address.exec(server.output)[0] });
  }

  /** `meanwhile` is called once the overview's results are written, while others are still to come. */
  async function build(variables, meanwhile) {
    const job = npm(["build"], variables);
    if (meanwhile) {
      await vi.waitFor(() => expect(job.output).toMatch(/acceptance\.json.*success/), PATIENCE);
      meanwhile();
    }
    return { code: await job.ended, output: job.output };
  }

  afterAll(async () => {
    await Promise.all([...running].map((job) => job.stop()));
    rmSync(folder, { recursive: true });
  });
  return { path, read, write, edit, dev, build };
}
