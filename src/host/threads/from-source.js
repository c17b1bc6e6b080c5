// JavaScript, since it is what teaches a worker thread to read TypeScript.
import { argv } from "node:process";
import { register } from "tsx/esm/api";

register();
export default (await import(argv[2])).default;
