// The page is the file itself, so there is no second copy to fall behind.
import { readFileSync } from "node:fs";

process.stdout.write(readFileSync("SAFETY-NOTES.md"));
