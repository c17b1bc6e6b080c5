import { InputError } from "../../lib/input-error.js";
import { TaskRunner, type AnyTask, type TaskResult } from "./tasks.js";

/** An error's class does not survive the trip between threads, so a user's error travels as data. */
export type Reply = { result: TaskResult } | { inputError: string };

const runner = new TaskRunner();

export default async function runTask(task: AnyTask): Promise<Reply> {
  try {
    return { result: await runner.run(task) };
  } catch (error) {
    if (error instanceof InputError) return { inputError: error.message };
    throw error;
  }
}
