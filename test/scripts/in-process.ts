import { vi } from "vitest";
import { createProgram } from "../../scripts/program.js";
import { forgetFiles } from "../../src/host/files.js";
import { streams } from "../../src/host/terminal/streams.js";

/** Runs a command without the cost of a new process. Bad input rejects, with its message. */
export async function guardian(words, ...more) {
  const output = { stdout: "", stderr: "" };
  const keep = (name) => (text) => void (output[name] += text);
  const spies = [
    vi.spyOn(streams, "out").mockImplementation(keep("stdout")),
    vi.spyOn(streams, "error").mockImplementation(keep("stderr")),
  ];
  try {
    forgetFiles();
    await createProgram().parseAsync([...words.split(" "), ...more], { from: "user" });
    return { ...output, code: process.exitCode ?? 0 };
  } finally {
    process.exitCode = undefined;
    for (const spy of spies) spy.mockRestore();
  }
}

export async function guardianJson(words, ...more) {
  const { stdout, code } = await guardian(words, ...more, "--json");
  return { json: JSON.parse(stdout), code };
}

/** A table in the QUADRIS layout: a lead that brakes to a stop, and one that stands. */
export const CRASH_TABLE = `Id,v_c,a_1,a_2,tau_s,tau_1,tau_2,weight
1,0,-5,-1,1,2,2,0.5
2,0,0,0,5,0,0,1.5
`;
