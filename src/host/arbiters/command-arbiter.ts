import { MessageChannel, receiveMessageOnPort, Worker } from "node:worker_threads";
import { hintAmong } from "../../lib/did-you-mean.js";
import type { ArbiterFactory, ArbiterParameters } from "../../lib/arbiters/factory.js";
import { ArbiterFault, asAnswer } from "../../lib/arbiters/answer.js";
import type { BenchSpec } from "../../lib/evaluate/bench.js";
import { warn } from "../terminal/print.js";
import { quoted } from "../../lib/input-error.js";
import { threadEntry } from "../threads/thread-entry.js";
import type { BridgeData, BridgeEvent } from "../threads/command-bridge.js";

const BRIDGE_START_S = 60;
const BRIDGE_STOP_S = 5;

/**
 * An arbiter in another process, spoken to in JSON Lines. `step` is synchronous, so a bridge thread
 * owns the pipes while this one sleeps until the answer or the timeout.
 */
export function commandArbiter(
  command: string,
  traits: NonNullable<BenchSpec["program"]>,
  timeoutS: number,
): ArbiterFactory & { close(): void } {
  const { port1: port, port2 } = new MessageChannel();
  const posted = new Int32Array(new SharedArrayBuffer(4));
  const workerData: BridgeData = { command, port: port2, posted };
  const { filename, ...options } = threadEntry("./command-bridge");
  const bridge = new Worker(new URL(filename), { ...options, workerData, transferList: [port2] });
  bridge.unref();
  let received = 0;
  let running = true;

  function nextEvent(withinS: number): BridgeEvent | undefined {
    // A wake-up may belong to an event that was already taken, so it is the count that decides.
    while (Atomics.load(posted, 0) === received) {
      if (Atomics.wait(posted, 0, received, withinS * 1000) === "timed-out") return undefined;
    }
    received++;
    const event = receiveMessageOnPort(port)?.message as BridgeEvent;
    if (event.kind === "ended") running = false;
    return event;
  }

  function ask(request: object): string {
    if (received === 0) nextEvent(BRIDGE_START_S);
    port.postMessage(`${JSON.stringify(request)}\n`);
    const event = nextEvent(timeoutS);
    if (event?.kind === "line") return event.text;
    throw new ArbiterFault(
      event?.text ?? `it gave no answer within ${timeoutS} s; does it flush each line?`,
    );
  }

  let warned = false;

  /** A parameter that nothing reads is never accepted in silence. */
  function checkRead(given: ArbiterParameters, read: unknown): void {
    const names = Object.keys(given);
    if (Array.isArray(read)) {
      const unread = names.filter((name) => !read.includes(name)).join(", ");
      if (unread)
        throw new ArbiterFault(
          `its parameters are ${read.join(", ") || "none"}, not ${unread}${hintAmong(names, read.map(String))}`,
        );
    } else if (!warned) {
      warned = true;
      warn(
        `${command} does not say that it reads ${names.join(", ")}; list its names as "parameters" in its answer to cycle 0`,
      );
    }
  }

  const given = (parameters?: ArbiterParameters): ArbiterFactory => ({
    name: command,
    tuned: given,
    create() {
      let cycle = 0;
      return {
        ...traits,
        step(reports, ego, status) {
          const opening = cycle === 0 ? parameters : undefined;
          const line = ask({ cycle, reports, ego: ego ?? null, status, parameters: opening });
          const reply = replyIn(line, cycle++);
          if (opening) checkRead(opening, reply.parameters);
          return asAnswer({ decision: undefined, ...reply });
        },
      };
    },
  });

  return {
    ...given(),
    close() {
      port.postMessage(null);
      while (running && nextEvent(BRIDGE_STOP_S));
      void bridge.terminate();
    },
  };
}

function replyIn(line: string, cycle: number): { parameters?: unknown } {
  let answer: { cycle?: unknown; parameters?: unknown } | null = null;
  try {
    answer = JSON.parse(line) as object | null;
  } catch {
    // Reported below, with the line itself.
  }
  if (answer?.cycle === cycle) return answer;
  throw new ArbiterFault(
    `it wrote ${quoted(line)}, not a line like {"cycle":${cycle},"decision":"Warn"}`,
  );
}
