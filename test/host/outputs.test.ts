import { execFileSync } from "node:child_process";
import { chmodSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { readText } from "../../src/host/files.js";
import { Output } from "../../src/host/outputs.js";
import { scratch } from "../scripts/scratch.js";

const { path, write } = scratch();
const claim = (file) => Output.claim(file, { name: "test", isOne: () => true });

test("a file of 16 MB is read whole, and a larger one is refused", async () => {
  expect(await readText(write("big", "x".repeat(16e6)))).toHaveLength(16e6);
  await expect(readText(write("big", "x".repeat(16e6 + 1)))).rejects.toThrow(/over 16 MB/);
});

test("a write that fails part way leaves the old file, and nothing beside it", async () => {
  const file = write("failing/old.csv", "good");
  const fill = async (put) => {
    await put("half");
    throw new Error("stopped");
  };
  await expect((await claim(file)).spool(fill)).rejects.toThrow("stopped");
  expect(readFileSync(file, "utf8")).toBe("good");
  expect(readdirSync(path("failing"))).toEqual(["old.csv"]);
});

test("writing through a link keeps the link, and keeps a private file private", async () => {
  const file = write("target.csv", "old");
  chmodSync(file, 0o600);
  symlinkSync(file, path("link.csv"));
  await (await claim(path("link.csv"))).replace("new");
  expect(readFileSync(file, "utf8")).toBe("new");
  expect(lstatSync(path("link.csv")).isSymbolicLink()).toBe(true);
  expect(statSync(file).mode & 0o777).toBe(0o600);
});

test("a pipe is refused, and not replaced", async () => {
  execFileSync("mkfifo", [path("pipe")]);
  await expect(claim(path("pipe"))).rejects.toThrow(/not an ordinary file/);
  expect(statSync(path("pipe")).isFIFO()).toBe(true);
});

test("a file that was read is refused, under any name", async () => {
  await readText(write("input.json", "mine"));
  symlinkSync(path("input.json"), path("alias.json"));
  for (const name of ["input.json", "alias.json"]) {
    await expect(claim(path(name))).rejects.toThrow(/this command also reads it/);
  }
  expect(readFileSync(path("input.json"), "utf8")).toBe("mine");
});

test("a read-only file is refused", async () => {
  chmodSync(write("kept.csv", "mine"), 0o444);
  await expect(claim(path("kept.csv"))).rejects.toThrow(/it is read-only/);
});

test("two results cannot go to one file", async () => {
  await claim(path("a.csv"));
  await expect(claim(`${path("")}/./a.csv`)).rejects.toThrow(/two results/);
});
