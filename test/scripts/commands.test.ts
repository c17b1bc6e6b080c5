import { describe, expect, test } from "vitest";
import { CRASH_TABLE, guardian, guardianJson } from "./in-process.js";
import { ROOT, scratch } from "./scratch.js";

const { path, write } = scratch();
const crashTable = write("crashes.csv", CRASH_TABLE);
const cautious = `${ROOT}examples/cautious.json`;

describe("replay", () => {
  const log = (run) => `run,time_s,range_m,range_rate_mps\n${run},0,5,-10\n${run},0.1,4,-10\n`;

  test.each(["cut-in", "closed-stopped-80"])("repeats a traced run of %s", async (name) => {
    const { json } = await guardianJson("trace --seed 3 --scenario", name, "--log", path("t.csv"));
    const { stdout } = await guardian("replay --format csv", path("t.csv"));
    const [header, ...rows] = stdout.trim().split("\n");
    expect(header).toBe(
      "run,time_s,decision,reason,range_m,range_rate_mps,ttc_s,ego_speed_mps,file,decel_mps2",
    );
    expect(rows.map((row) => row.split(",")[2])).toEqual(json.frames.map((f) => f.decision));
  });

  test("takes the logs under a folder, and lists the files it passes over", async () => {
    const files = ["logs/a.CSV", "logs/deep/b.tsv"].map((name) => write(name, log("r")));
    const others = ["logs/._a.csv", "logs/notes.txt"].map((name) => write(name, "junk"));
    const { json, code } = await guardianJson("replay --arbiter per-report", path("logs"));
    expect(json.files.map(({ file }) => file)).toEqual(files);
    expect(json).toMatchObject({ otherFiles: others, summary: { brakeEpisodes: 2 } });
    expect(code).toBe(0);
  });

  test("takes --column and --simulate-sensors together", async () => {
    const file = write("own.csv", "t;gap;closing\n0;40;20\n2000;0,5;20\n");
    const columns = "--column time_s=t:ms --column range_m=gap --column closing_speed_mps=closing";
    const { json } = await guardianJson(`replay ${columns} --simulate-sensors --seed 4`, file);
    expect(json).toMatchObject({ seed: 4, summary: { brakeEpisodes: 1 } });
  });

  test("warns on standard error of a settings part that has no effect", async () => {
    const settings = write("sensors.json", { version: 1, sensors: { radarRangeSdM: 2 } });
    const { stderr } = await guardian("replay --settings", settings, write("a.csv", log("r")));
    expect(stderr).toMatch(/^warning: .* the "sensors" part has no effect/);
  });

  test("keeps a run's name from acting on a terminal or a spreadsheet", async () => {
    const file = write("odd.csv", log("=1+1\u001b[2J\u009b"));
    const output = {};
    for (const format of ["text", "csv", "json"]) {
      output[format] = (
        await guardian("replay --arbiter per-report --format", format, file)
      ).stdout;
      expect(output[format].replaceAll("\n", "")).not.toMatch(/\p{Cc}/u);
    }
    expect(output.csv).toContain(`\n"'=1+1`);
    expect(JSON.parse(output.json).files[0].episodes[0].run).toBe("=1+1\u001b[2J\u009b");
  });
});

describe("protocol", () => {
  test("exits 0 when no cell has contact, and 1 when one has", async () => {
    const good = await guardian("protocol euro-ncap-2023 --trials 1");
    const bad = await guardian("protocol euro-ncap-2023 --trials 1 --arbiter fixed-ttc");
    expect([good.code, bad.code]).toEqual([0, 1]);
    expect(bad.stdout).toMatch(/guardian trace --scenario euro-ncap-2023\/\S+ --seed 1 --arbiter/);
  });

  test("has a JUnit case for each cell and each of our checks, and skips what is not applicable", async () => {
    const { stdout, code } = await guardian(
      "protocol fmvss-127 --trials 1 --arbiter silent --format junit",
    );
    expect(stdout).toMatch(/<testsuite .*tests="91" failures="85" errors="0" skipped="2"/);
    expect(code).toBe(1);
  });

  test.each(["euro-ncap-2023", "euro-ncap-2026", "fmvss-127", "un-r152"])(
    "%s is labelled a simulation preview and claims no more, in every format",
    async (name) => {
      for (const format of ["text", "markdown", "json", "junit"]) {
        const { stdout } = await guardian("protocol --trials 1 --format", format, name);
        expect(stdout).toContain("simulation preview");
        expect(stdout).not.toMatch(/certif|complian|complies|approv|\bstars?\b|\brating\b|★/i);
      }
    },
  );
});

describe("crashes", () => {
  test("gives a rule that only warns its due with the robot, and states the assumption", async () => {
    const { json, code } = await guardianJson("crashes --arbiter always-warn", crashTable);
    expect(json.results).toMatchObject([{ driver: "none", avoided: 0 }, { driver: "robot" }]);
    expect(json.results[1].avoided).toBeGreaterThan(0.5);
    expect([json.label, code]).toEqual(["simulation preview", 0]);
    expect((await guardian("crashes", crashTable)).stdout).toContain(json.assumption);
  });

  test("gives failures that trace shows again", async () => {
    const { json } = await guardianJson("crashes --arbiter per-report", crashTable);
    const { scenario, seed, impactKph } = json.results[0].failures.at(-1);
    const command = `trace --arbiter per-report --scenario ${scenario} --seed ${seed} --crashes`;
    expect((await guardianJson(command, crashTable)).json.run.impactKph).toBe(impactKph);
  });
});

describe("compare", () => {
  const command = "compare --trials 20 --scenario hard-braking";

  test("exits 1 on a regression only", async () => {
    const worse = await guardian(`${command} guardian silent`);
    const better = await guardian(`${command} silent guardian`);
    const same = await guardian(`${command} guardian guardian`);
    expect([worse.code, better.code, same.code]).toEqual([1, 0, 0]);
    expect(worse.stdout).toContain(
      "lost under B:\n\n  guardian trace --scenario hard-braking --seed 1 --arbiter silent\n",
    );
  });

  test("takes a protocol by name, and tells stopping just short from stopping well short", async () => {
    const words =
      "compare --trials 12 --suite un-r152 --scenario un-r152/stopped-60 fixed-ttc fixed-ttc --noiseless";
    const { json, code } = await guardianJson(words, "--param-a", "decelMps2=15");
    expect(json.rows.filter(({ regressed }) => regressed)).toEqual([]);
    expect(json.measures.find(({ id }) => id === "least-gap")).toMatchObject({
      regressed: true,
      checks: [{ movement: "worse" }],
    });
    expect(code).toBe(1);
  });

  test("gives a settings file to its own side alone", async () => {
    const { json } = await guardianJson(`${command} guardian`, cautious);
    expect([json.a.settings, json.b.settings]).toEqual([{}, { arbiter: expect.any(Object) }]);
  });

  test("keeps a file's name as text in Markdown and in JUnit", async () => {
    const file = write("<b>&*x*.json", { version: 1 });
    const markdown = await guardian(`${command} --format markdown guardian`, file);
    const junit = await guardian(`${command} --format junit guardian`, file);
    expect(markdown.stdout).toContain("\\<b\\>\\&\\*x\\*.json");
    expect(junit.stdout).toContain("&lt;b&gt;&amp;*x*.json");
  });
});

test("list names the arbiters, scenarios and settings", async () => {
  expect((await guardian("list")).stdout).toMatch(/brake-on-sight.*cut-in.*warnTtcS.*deadTimeS/s);
});

test.each([
  ["metrics --trials 0", /whole number from 1/],
  ["metrics --confidence 95", /such as 0.95/],
  ["metrics --seed 4294967295 --trials 2", /the seeds would pass/],
  ["metrics --scenario cutin", /unknown scenario "cutin"/],
  ["metrics --trials 1 --arbiter mine.py", /unknown arbiter "mine.py".*--arbiter-command/],
  ["metrics --trials 1 --arbiter missing.ts", /cannot read missing.ts: no such file/],
  ["metrics --settings missing.json", /cannot read missing.json: no such file/],
  ["metrics --arbiter-timeout 1", /goes with --arbiter-command/],
  ["metrics --arbiter-command ", /--arbiter-command is empty/],
  ["metrics --json --format junit", /choose --json or --format junit/],
  ["metrics --export runs.xlsx", /name a .csv or .arrow file/],
  ["metrics --save-reference missing/r.json", /cannot write missing\/r.json/],
  ["trace --scenario cut-in --arbiter autoware", /not applicable/],
  ["replay missing.csv", /cannot read missing.csv/],
  ["replay log.csv --seed 2", /go with --simulate-sensors/],
  ["protocol iihs", /Allowed choices are euro-ncap-2023/],
  ["compare silent honda --arbiter guardian", /--arbiter has no effect/],
  ["compare guardian --settings examples/cautious.json", /A and B are the same/],
  ["metrics --arbiter silent --settings examples/cautious.json", /silent takes no settings/],
])("`%s` is refused with its cause", async (command, message) => {
  await expect(guardian(command)).rejects.toThrow(message);
});
