import { replyTo, TaskRunner, type AnyTask, type Reply } from "./tasks.js";

const runner = new TaskRunner();

export default (task: AnyTask): Promise<Reply> => replyTo(runner.run(task));
