import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { compiledProgram, refusal } from "./compiled-program.js";

const { path, write, start, run } = compiledProgram();

const SMALL = "guardian metrics --trials 2 --seed 7 --scenario cut-in";
const PLACE = "failed at scenario cut-in, seed 7, cycle";

describe("the program", () => {
  test("exits 2 on bad usage and on bad input, with one line and no stack", async () => {
    expect(await run("guardian metrics --hurry")).toEqual(refusal("unknown option '--hurry'"));
    expect(await run("guardian replay no.csv")).toEqual(
      refusal("cannot read no.csv: no such file or directory"),
    );
  });

  test("gives the same result and the same export for any number of workers", async () => {
    const job =
      "guardian metrics --json --trials 400 --scenario cut-in,empty-road,closed-stopped-80";
    const one = await run(`${job} --arbiter per-report --workers 1 --export 1.csv`);
    const two = await run(`${job} --arbiter per-report --workers 2 --export 2.csv`);
    expect(JSON.parse(one.stdout).trials).toBe(400);
    expect(two).toEqual({ ...one, code: 1 });
    expect(readFileSync(path("2.csv"), "utf8")).toBe(readFileSync(path("1.csv"), "utf8"));
  });

  test("prints a replay command that runs as it stands and shows the same failure", async () => {
    write("it's $HOME.json", { version: 1, car: { decelMps2: 3 } });
    const job = `guardian metrics --json --trials 1 --scenario closed-stopped-80`;
    const [replay] = JSON.parse((await run(`${job} --settings it*.json`)).stdout).replays;
    const { stdout, code } = await run(`${replay.command} --json`);
    expect(JSON.parse(stdout).failedRows).toMatchObject([{ id: replay.row }]);
    expect(code).toBe(0);
  });

  test("saves its files and keeps its verdict when the reader has gone", async () => {
    const { stderr } = await run(
      `( (${SMALL} --arbiter silent --save-reference piped.json); echo $? >&2 ) | true`,
    );
    expect([stderr, JSON.parse(readFileSync(path("piped.json"), "utf8")).arbiter]).toEqual([
      "1\n",
      "silent",
    ]);
  });

  test("exits 2 with one message when the result cannot be written whole", async () => {
    expect(await run(`trap '' XFSZ; ulimit -f 1; ${SMALL} --json > cut.json`)).toEqual(
      refusal("cannot write the result: file too large"),
    );
  });

  test("stops on Ctrl-C even inside a stuck arbiter, and leaves the old export whole", async () => {
    write("stuck.mjs", 'export default () => ({ step() { console.log("in"); for (;;); } });');
    write("out/runs.csv", "good");
    const child = start(`${SMALL} --arbiter stuck.mjs --export out/runs.csv`);
    await once(child.stderr, "data");
    child.kill("SIGINT");
    expect(await once(child, "exit")).toEqual([null, "SIGINT"]);
    expect(readdirSync(path("out"))).toEqual(["runs.csv"]);
    expect(readFileSync(path("out/runs.csv"), "utf8")).toBe("good");
  });
});

describe("a user's arbiter", () => {
  const runWith = (body, flags = "") => {
    write("mine.mjs", `export default () => { ${body} };`);
    return run(`${SMALL} --arbiter mine.mjs ${flags}`);
  };

  test("that throws in a worker is reported with the scenario, seed and cycle", async () => {
    const body =
      'let n = 0; return { step() { if (n++ < 3) return "Warn"; throw Error("boom"); } }';
    expect(await runWith(body, "--workers 2")).toEqual(
      refusal(`mine.mjs ${PLACE} 3: it threw: boom`),
    );
  });

  test("that kills its worker is an error, not a smaller sample", async () => {
    const { code, stdout, stderr } = await runWith("process.exit(0)", "--workers 2");
    expect([code, stdout]).toEqual([2, ""]);
    expect(stderr).toMatch(/^error: a worker died, so there is no result.*\n$/);
  });

  test("that ends the whole process with 0 is an error, not a pass", async () => {
    expect(await runWith("process.exit(0)")).toEqual(
      refusal("the arbiter ended the process or never loaded, so there is no result"),
    );
  });

  test("that fails outside step is an error, not a missed target", async () => {
    const body = 'Promise.reject(Error("late")); return { step: () => "Warn" }';
    expect(await runWith(body)).toEqual(refusal("mine.mjs threw outside step: late"));
  });

  test.each(["1", "2"])(
    "has all that it prints go to standard error, with --workers %s",
    async (workers) => {
      const body =
        'return { step() { console.log("a"); process.stdout.write("b\\n"); return "Warn"; } }';
      const { stdout, stderr } = await runWith(body, `--json --trials 100 --workers ${workers}`);
      expect([JSON.parse(stdout).trials, stderr.length]).toEqual([100, 100 * 200 * 4]);
    },
  );

  test.each(["1", "2"])(
    "that never finishes loading is an error, with --workers %s",
    async (workers) => {
      write("waits.mjs", "await new Promise(() => setInterval(() => {}, 1000));");
      expect(
        await run(`${SMALL} --arbiter waits.mjs --arbiter-timeout 0.5 --workers ${workers}`),
      ).toEqual(refusal("cannot load waits.mjs: it did not finish loading within 0.5 s"));
    },
  );

  test("is never replaced by an output, and nor is a file that it imports", async () => {
    write("part.mjs", "export default () => ({ step: () => 'Warn' });");
    write("whole.mjs", "export { default } from './part.mjs';");
    for (const file of ["whole.mjs", "part.mjs"]) {
      expect(await run(`${SMALL} --arbiter whole.mjs --save-reference ${file}`)).toEqual(
        refusal(`cannot write ${file}: this command also reads it; name another file`),
      );
    }
  });

  test("is refused a parameter that it does not read", async () => {
    write("reads.mjs", "export default ({ gain }) => ({ step: () => (gain ? 'Warn' : 'Brake') });");
    const { code, stderr } = await run(`${SMALL} --arbiter reads.mjs --param gian=1`);
    expect([code, stderr]).toEqual([
      2,
      expect.stringContaining("reads.mjs reads gain, but not gian"),
    ]);
  });

  test("may log and leave a timer running without spoiling the result", async () => {
    const body = 'console.log("hi"); setInterval(() => {}, 1000); return { step: () => "Warn" }';
    const { stdout, stderr, code } = await runWith(body, "--json");
    expect([JSON.parse(stdout).arbiter, stderr, code]).toEqual(["mine.mjs", "hi\nhi\n", 1]);
  });
});

describe("an arbiter in another language", () => {
  test("the Python example scores as the TypeScript one does, open and closed loop", async () => {
    const job = "guardian metrics --trials 4 --scenario hard-braking,closed-ccrb-40m-2";
    await run(`${job} --arbiter streak.ts --export ts.csv`);
    await run(`${job} --arbiter-command 'python3 streak.py' --export py.csv`);
    const [ts, py] = ["ts.csv", "py.csv"].map((name) => readFileSync(path(name), "utf8"));
    expect(ts).toMatch(/streak.ts,closed-ccrb-40m-2,4,\d/);
    expect(py.replaceAll("python3 streak.py", "streak.ts")).toBe(ts);
  });

  test("takes its parameters as the TypeScript one does, and a misspelt one is refused", async () => {
    const job = "guardian metrics --json --trials 4 --scenario hard-braking";
    const program = "--arbiter-command 'python3 streak.py'";
    const rowsWith = async (flags) => JSON.parse((await run(`${job} ${flags}`)).stdout).rows;
    const tuned = await rowsWith(`${program} --param neededCycles=9`);
    expect(tuned).toEqual(await rowsWith("--arbiter streak.ts --param neededCycles=9"));
    expect(tuned).not.toEqual(await rowsWith(program));
    expect((await run(`${job} ${program} --param neded=9`)).stderr).toMatch(
      /^error: .*neededCycles.*not neded/,
    );
  });

  test("can be on both sides of a comparison", async () => {
    const side = "'program:python3 streak.py'";
    const { stdout } = await run(
      `guardian compare ${side} ${side} --param-b brakeTtcS=0.5 --trials 8 --scenario cut-in`,
    );
    expect(stdout).toMatch(
      /--arbiter-command 'python3 streak.py' --param brakeTtcS=0.5\n.*B regresses/s,
    );
  });

  test("is given the class", async () => {
    const decide = `case "$line" in *'"objectClass":"cyclist"'*) d=Warn;; *) d=NoAction;; esac`;
    write(
      "class.sh",
      `while read -r line; do ${decide}; printf '%s,"decision":"%s"}\\n' "\${line%%,*}" $d; done`,
    );
    const job =
      "guardian trace --json --scenario people/rides-ahead --arbiter-command 'sh class.sh' --all-lanes";
    const { frames } = JSON.parse((await run(job)).stdout);
    const warned = frames.map(({ decision }) => decision === "Warn");
    expect(warned).toEqual(
      frames.map(({ reports }) => reports.some((r) => r.objectClass === "cyclist")),
    );
    expect(warned).toContain(true);
  });

  test("can give a reason and a deceleration, and ask for every lane", async () => {
    const answer = '"decision":"Brake","decelMps2":2,"reason":"mine"}';
    write("gentle.sh", `while read -r line; do printf '%s,%s\\n' "\${line%%,*}" '${answer}'; done`);
    const job =
      "guardian trace --json --scenario fmvss-127/steel-plate --arbiter-command 'sh gentle.sh'";
    const { run: result, frames } = JSON.parse((await run(`${job} --all-lanes`)).stdout);
    expect([result.peakDecelMps2, frames[0].reason]).toEqual([2, "mine"]);
    expect((await run(job)).stderr).toContain("not applicable");
    expect((await run(`${job} --all-lanes --param a=1`)).stderr).toMatch(
      /^warning: .* does not say that it reads a;/,
    );
  });

  test.each([
    ["crashes", "read line; exit 3", "", "it exited with code 3"],
    [
      "hangs",
      "sleep 600 & sleep 600",
      "--arbiter-timeout 0.2",
      "it gave no answer within 0.2 s; does it flush each line?",
    ],
    [
      "writes a bad line",
      "echo hello; sleep 600",
      "",
      'it wrote "hello", not a line like {"cycle":0,"decision":"Warn"}',
    ],
    [
      "floods its output",
      "while printf %999s 2>&-; do :; done",
      "",
      "it wrote more than 65536 bytes for one answer",
    ],
  ])("one that %s gets a clear error and is not left running", async (_, program, flags, cause) => {
    expect(await run(`${SMALL} --arbiter-command '${program}' ${flags}`)).toEqual(
      refusal(`${program} ${PLACE} 0: ${cause}`),
    );
  });
});
