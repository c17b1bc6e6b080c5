import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { beforeAll, describe, expect, test } from "vitest";
import { compiledProgram, refusal } from "./compiled-program.js";
import { ROOT } from "./scratch.js";

const { run, start, path, write } = compiledProgram();
const hasCompiler = !spawnSync("cc", ["--version"]).error;
const read = (file) => readFileSync(path(file), "utf8");

function compile(name, source, more = []) {
  const flags = ["-shared", "-fPIC", "-O2", "-Wall", "-Werror", `-I${ROOT}include`];
  execFileSync("cc", [
    ...flags,
    ...more,
    write(`${name}.c`, source),
    "-o",
    path(`${name}.so`),
    "-lm",
  ]);
  return `--arbiter ${name}.so`;
}

/** A library with `runs` and `cycle` in globals, whose functions have these bodies. */
const library = (name, { info = "1", create = "", step = "return 0;", destroy = "", flags }) =>
  compile(
    name,
    `#include <signal.h>
    #include <stdio.h>
    #include <stdlib.h>
    #include "guardian.h"
    int runs, cycle;
    static const guardian_info INFO = {${info}};
    const guardian_info *guardian_describe(void) { return &INFO; }
    void *guardian_create(const double *p) { runs++; cycle = -1; ${create} return NULL; }
    int32_t guardian_step(void *s, const guardian_report *r, uint32_t n, const guardian_car *c,
      guardian_answer *a) { cycle++; ${step} }
    void guardian_destroy(void *s) { ${destroy} }`,
    flags,
  );

const SMALL = "guardian metrics --trials 3 --seed 7 --scenario cut-in";

describe.skipIf(!hasCompiler)("an arbiter in C", () => {
  beforeAll(() => compile("streak", read("streak.c")));

  test.each(["", "--suite road --param neededCycles=5 --param warnTtcS=3"])(
    "gives exactly the runs of the same rule in TypeScript: metrics %s",
    async (more) => {
      const job = `guardian metrics --trials 10 --workers 2 ${more}`;
      await run(`${job} --arbiter streak.ts --export ts.csv`);
      await run(`${job} --arbiter streak.so --export so.csv`);
      expect(read("so.csv").replaceAll("streak.so", "streak.ts")).toBe(read("ts.csv"));
    },
  );

  test("traces and replays as it does too", async () => {
    await run("guardian trace --scenario road/cut-out --log run.csv --arbiter streak.so");
    const [so, ts] = await Promise.all(
      ["so", "ts"].map((kind) =>
        run(`guardian replay run.csv --format csv --arbiter streak.${kind}`),
      ),
    );
    expect(so.stdout).toContain("Brake");
    expect(so.stdout).toBe(ts.stdout);
  });

  test("is given every field, and its answer is read whole", async () => {
    const step = `if (n > 0) snprintf(a->reason, sizeof a->reason, "%d %u %.9g %.9g %.9g %.9g %.9g %.9g %.9g %.9g %.9g %.9g %.9g %d %d %d %f",
        r[n-1].sensor, r[n-1].object_id, r[n-1].range_m, r[n-1].range_rate_mps, r[n-1].confidence,
        r[n-1].lateral_m, r[n-1].width_m, r[n-1].age_s, r[n-1].range_sd_m, r[n-1].rate_sd_mps,
        c->speed_mps, c->accel_mps2, c->yaw_rate_radps, c->radar_status, c->camera_status,
        r[n-1].object_class, r[n-1].reserved_numbers[5]);
      a->decel_mps2 = 0.5; puts("noise"); return GUARDIAN_BRAKE;`;
    const arbiter = library("echo", { info: "1, GUARDIAN_ALL_LANES", step });
    const { stdout, stderr } = await run(
      `guardian trace --scenario road/bend-next-lane --json ${arbiter}`,
    );
    const { reports, ego, reason, decelMps2 } = JSON.parse(stdout).frames[20];
    const r = reports.at(-1);
    const given = [2, r.objectId, r.rangeM, r.rangeRateMps, r.confidence, r.lateralM, r.widthM];
    given.push(
      r.ageS,
      r.rangeSdM,
      r.rateSdMps,
      ego.speedMps,
      ego.accelMps2,
      ego.yawRateRadps,
      1,
      1,
      1,
    );
    expect(reason.split(" ").map(Number)).toEqual([...given.map((x) => expect.closeTo(x, 6)), NaN]);
    expect([decelMps2, stderr.slice(0, 6)]).toEqual([0.5, "noise\n"]);
  });

  test.each([
    ["people/in-the-lane", "GUARDIAN_CLASS_PEDESTRIAN", "pedestrian"],
    ["people/rides-ahead", "GUARDIAN_CLASS_CYCLIST", "cyclist"],
    ["people/in-the-lane", "GUARDIAN_CLASS_UNKNOWN", undefined],
  ])("is given the class in %s as %s", async (scenario, code, name) => {
    const arbiter = library(code, {
      step: `return n > 0 && r[n-1].object_class == ${code};`,
      info: "1, GUARDIAN_ALL_LANES",
    });
    const { frames } = JSON.parse(
      (await run(`guardian trace --scenario ${scenario} --json ${arbiter}`)).stdout,
    );
    const warned = frames.map(({ decision }) => decision === "Warn");
    expect(warned).toEqual(
      frames.map(({ reports }) => reports.length > 0 && reports.at(-1).objectClass === name),
    );
    expect(warned).toContain(true);
  });

  test("starts every run with fresh globals", async () => {
    const arbiter = library("counting", { step: "return runs > 1;" });
    const job = "guardian metrics --trials 300 --scenario empty-road";
    expect((await run(`${job} ${arbiter}`)).code).toBe(0);
  });

  test("gives one result for any --workers, even if its claim to have no globals is false", async () => {
    const info = "1, GUARDIAN_NO_GLOBALS";
    const job = `guardian metrics --json --scenario empty-road ${library("false", { info, step: "return runs % 7 == 0;" })}`;
    const [one, three] = await Promise.all([1, 3].map((n) => run(`${job} --workers ${n}`)));
    expect(one.code).toBe(1);
    expect(three).toEqual(one);
  });

  test.runIf(process.platform === "linux")(
    "and if it cannot be unloaded, of which it warns",
    async () => {
      const parts = { step: "return runs % 7 == 0;", flags: ["-Wl,-z,nodelete"] };
      const job = `guardian metrics --json --trials 400 --scenario empty-road ${library("kept", parts)}`;
      const [one, three] = await Promise.all([1, 3].map((n) => run(`${job} --workers ${n}`)));
      expect(one.stderr).toMatch(/^warning: kept.so cannot be unloaded.*\n$/);
      expect(three).toEqual(one);
    },
  );

  const crashed = (how, seed = 7) =>
    `bad.so crashed in scenario cut-in, seed ${seed} (${how}), so there is no result`;

  test.each([
    [{ step: "if (cycle == 50) raise(SIGSEGV); return 0;" }, crashed("SIGSEGV")],
    [{ info: "1, GUARDIAN_NO_GLOBALS", create: "if (runs == 2) abort();" }, crashed("SIGABRT", 8)],
    [{ destroy: "raise(SIGFPE);" }, crashed("SIGFPE")],
    [{ step: "exit(0);" }, crashed("exit code 0")],
    [
      { step: "return 3;" },
      "bad.so failed at scenario cut-in, seed 7, cycle 0: it returned 3, not GUARDIAN_NO_ACTION, GUARDIAN_WARN or GUARDIAN_BRAKE",
    ],
    [
      { step: "a->decel_mps2 = 0; return 2;" },
      "bad.so failed at scenario cut-in, seed 7, cycle 0: its decelMps2 is 0, not a number above 0",
    ],
    [
      { info: "2" },
      "bad.so is built for ABI version 2, and this guardian has version 1; build it again with this include/guardian.h",
    ],
    [{ info: "1, 8" }, "bad.so has traits of 8, which this guardian does not know"],
    [
      { info: "1, 0, 1, (const guardian_parameter *)8" },
      "bad.so crashed as it was loaded (SIGSEGV), so there is no result",
    ],
  ])("with %j ends in one message", async (parts, message) => {
    expect(await run(`${SMALL} ${library("bad", parts)}`)).toEqual(refusal(message));
  });

  test("is refused when a function is missing, a parameter misspelt, or the file no library", async () => {
    const lacking = compile(
      "lacking",
      read("streak.c").replace("void guardian_destroy", "void end"),
    );
    write("text.so", "not a library");
    expect(await run(`${SMALL} ${lacking}`)).toEqual(
      refusal("lacking.so does not export guardian_destroy; include/guardian.h declares it"),
    );
    expect((await run(`${SMALL} --arbiter streak.so --param warnTtc=3`)).stderr).toContain(
      "(did you mean warnTtcS?)",
    );
    expect(await run(`${SMALL} --arbiter text.so`)).toMatchObject({
      code: 2,
      stderr: expect.stringMatching(/^error: cannot load text.so: .*\n$/),
    });
  });

  test("is not left running when the command is ended", async () => {
    const step = `fputs("stuck", stderr); for (;;) {}`;
    const child = start(`${SMALL} ${library("stuck", { step })}`);
    child.stderr.once("data", () => child.kill("SIGTERM"));
    // The stuck process shares the pipe, which closes only when both have ended.
    const signal = await new Promise((closed) => child.on("close", (_, how) => closed(how)));
    expect(signal).toBe("SIGTERM");
  });
});
