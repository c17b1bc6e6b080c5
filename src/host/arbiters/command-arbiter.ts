import { MessageChannel, receiveMessageOnPort, Worker } from "node:worker_threads";
import type { ArbiterFactory } from "../../lib/arbiters/factory.js";
import { ArbiterFault, asDecision } from "../../lib/arbiters/user-arbiter.js";
import type { Decision } from "../../lib/guardian/types.js";
import { quoted } from "../../lib/input-error.js";
import { threadEntry } from "../threads/thread-entry.js";
import type { BridgeData, BridgeEvent } from "./command-bridge.js";

const DEFAULT_TIMEOUT_S = 10;
const BRIDGE_START_S = 60;
const BRIDGE_STOP_S = 5;

/**
 * An arbiter in another process, spoken to in JSON Lines. `step` is synchronous, so a bridge thread
 * owns the pipes while this one sleeps until the answer or the timeout.
 */
export function commandArbiter(
  command: string,
  timeoutS = DEFAULT_TIMEOUT_S,
): ArbiterFactory & { close(): void } {
  const { port1: port, port2 } = new MessageChannel();
  const posted = new Int32Array(new SharedArrayBuffer(4));
  const workerData: BridgeData = { command, port: port2, posted };
  const { filename, ...options } = threadEntry("../arbiters/command-bridge");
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

  return {
    name: command,
    create() {
      let cycle = 0;
      return {
        step: (reports, ego) => decisionIn(ask({ cycle, reports, ego: ego ?? null }), cycle++),
      };
    },
    close() {
      port.postMessage(null);
      while (running && nextEvent(BRIDGE_STOP_S));
      void bridge.terminate();
    },
  };
}

function decisionIn(line: string, cycle: number): Decision {
  let answer: { cycle?: unknown; decision?: unknown } | null = null;
  try {
    answer = JSON.parse(line) as object | null;
  } catch {
    // Reported below, with the line itself.
  }
  if (answer?.cycle === cycle) return asDecision(answer.decision);
  throw new ArbiterFault(
    `it wrote ${quoted(line)}, not a line like {"cycle":${cycle},"decision":"Warn"}`,
  );
}
