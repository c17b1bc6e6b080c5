import type { ArbiterFactory } from "../../lib/arbiters/factory.js";
import { benchFor } from "../../lib/evaluate/bench.js";
import type { Task } from "../../lib/evaluate/grid.js";
import { runBatch, type Run } from "../../lib/evaluate/runs/run.js";
import { messageOf } from "../../lib/input-error.js";
import { factoryNamed, type ArbiterSource } from "../arbiters.js";

export type Request = Task & { id: number; own: ArbiterSource | null };
export type Reply = { id: number } & ({ runs: Run[] } | { error: string });

const factories = new Map<string, Promise<ArbiterFactory>>();

async function answer({ id, spec, batch, own }: Request): Promise<Reply> {
  const factory = factories.get(spec.name) ?? factoryNamed(spec.name, own);
  factories.set(spec.name, factory);
  try {
    return { id, runs: runBatch(batch, benchFor(await factory, spec.settings, spec.preset)) };
  } catch (error) {
    return { id, error: messageOf(error) };
  }
}

onmessage = async ({ data }: MessageEvent<Request>) => postMessage(await answer(data));
