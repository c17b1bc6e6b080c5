// The page is the file itself, so there is no second copy to fall behind.
import { readFileSync } from "node:fs";
import { notesPage } from "../host/site/notes-page.js";

process.stdout.write(notesPage(readFileSync("SAFETY-NOTES.md", "utf8")));
