import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { ROOT, scratch } from "../scripts/scratch.js";
import { install, SOURCES } from "./install.js";

const TYPED_USE = `
import { createGuardian } from "guardian";
import type { Arbiter, Decision, EgoState, Explanation, Guardian } from "guardian";
import type { GuardianSettings, TrackReport } from "guardian";

const settings: Partial<GuardianSettings> = { warnTtcS: 3 };
const guardian: Guardian = createGuardian(settings);
const arbiter: Arbiter = guardian;
const ego: EgoState = { speedMps: 20 };
const reports: TrackReport[] = [];
export const decision: Decision = arbiter.step(reports, ego);
export const explanation: Explanation = guardian.explain();
// @ts-expect-error A misspelt setting is caught, so the types are not "any".
createGuardian({ warnTtc: 3 });
`;

describe.each(Object.keys(SOURCES))("installed from %s", (source) => {
  const { folder, path, write } = scratch();
  const run = (program, ...args) => spawnSync(program, args, { cwd: folder, encoding: "utf8" });
  const guardian = (words, ...more) =>
    run(path("node_modules/.bin/guardian"), ...words.split(" "), ...more);

  beforeAll(() => install(source, folder));

  test("metrics meets every row", () => {
    const { stdout, stderr, status } = guardian("metrics --trials 100");
    expect([status, stderr]).toEqual([0, ""]);
    expect(stdout).toContain("every one is met");
  });

  test.each(["1", "2"])(
    "a TypeScript arbiter that imports guardian runs with --workers %s",
    (n) => {
      write(
        "mine.ts",
        `import { createGuardian, type Arbiter } from "guardian";
       export default (): Arbiter => createGuardian();`,
      );
      const job = "metrics --json --trials 20 --scenario cut-in,closed-stopped-80";
      const mine = guardian(`${job} --arbiter mine.ts --workers ${n}`);
      expect(mine.stderr).toBe("");
      expect(JSON.parse(mine.stdout).rows).toEqual(JSON.parse(guardian(job).stdout).rows);
    },
  );

  test("--version is the package's", () => {
    const { version } = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));
    expect(guardian("--version").stdout).toBe(`${version}\n`);
  });

  test("the parts that load on demand are there", () => {
    const job = "metrics --trials 1 --scenario empty-road --format junit --export runs.arrow";
    const settings = "--settings node_modules/guardian/examples/cautious.json";
    const results = [
      guardian(`${job} ${settings}`),
      guardian(`${job} --arbiter-command`, "python3 node_modules/guardian/examples/streak.py"),
      guardian("trace --scenario cut-in --log run.csv"),
      guardian("replay run.csv"),
    ];
    expect(results.map(({ status, stderr }) => [status, stderr])).toEqual(Array(4).fill([0, ""]));
  });

  test("an arbiter in C asks for koffi, and runs once that is installed", () => {
    const sources = ["-Inode_modules/guardian/include", "node_modules/guardian/examples/streak.c"];
    run("cc", "-shared", "-fPIC", "-O2", ...sources, "-o", "streak.so", "-lm");
    const job = "metrics --trials 5 --scenario empty-road --arbiter streak.so";
    expect(guardian(job)).toMatchObject({
      status: 2,
      stderr: "error: streak.so needs the koffi package: npm install koffi\n",
    });
    run("npm", "install", "--prefer-offline", "--no-audit", "--no-fund", "koffi");
    expect(guardian(job)).toMatchObject({ status: 0, stderr: "" });
  });

  test("the library exports createGuardian and nothing else at run time", () => {
    const script = `import * as library from "guardian";
      console.log(Object.keys(library).join(), library.createGuardian().step([]));`;
    const { stdout } = run(process.execPath, "--input-type=module", "--eval", script);
    expect(stdout).toBe("createGuardian NoAction\n");
  });

  test("the library's types check under strict settings", () => {
    const tsc = join(ROOT, "node_modules/.bin/tsc");
    const flags = ["--noEmit", "--strict", "--module", "nodenext", "--lib", "es2023"];
    const { stdout, status } = run(tsc, ...flags, write("use.mts", TYPED_USE));
    expect([stdout, status]).toEqual(["", 0]);
  });

  test("every link in the manual leads to a file of the package", () => {
    const root = path("node_modules/guardian");
    const pages = readdirSync(root, { recursive: true }).filter((file) =>
      /^(docs\/)?[^/]+\.md$/.test(file),
    );
    const links = pages.flatMap((page) =>
      [...readFileSync(join(root, page), "utf8").matchAll(/\]\((?!https:|#)([^)#]+)/g)].map(
        ([, target]) => join(dirname(page), target),
      ),
    );
    expect(links.length).toBeGreaterThan(50);
    expect(links.filter((link) => !existsSync(join(root, link)))).toEqual([]);
  });

  test("the site's packages are not installed", () => {
    const names = ["guardian", "@observablehq", "arquero", "d3", "htl", "vitest", "typescript"];
    expect(names.filter((name) => existsSync(path(`node_modules/${name}`)))).toEqual(["guardian"]);
  });
});
