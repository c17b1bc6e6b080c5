import { isHidden } from "../lib/files/hidden.js";

/** A file, and where it stood in the folder that it came with. */
export interface Dropped {
  path: string;
  file: File;
}

let opening = Promise.resolve();

/** Files take time to open, and what the reader did last has to be what stands. */
export function inTurn(open: () => Promise<void>): void {
  opening = opening.then(open, open);
}

/** Gives `take` the files that are chosen in these pickers, or dropped anywhere on the page. */
export function onFiles(
  pickers: HTMLInputElement[],
  take: (files: Dropped[]) => Promise<void>,
): void {
  for (const picker of pickers) {
    picker.oninput = (event) => {
      event.stopPropagation();
      const files = chosenIn(picker);
      inTurn(() => take(files));
      // The same file can then be chosen again after an edit.
      picker.value = "";
    };
  }
  // A drop that narrowly missed its zone would otherwise make the browser leave the page.
  document.ondragover = (event) => event.preventDefault();
  document.ondrop = (event) => {
    event.preventDefault();
    const files = event.dataTransfer && droppedIn(event.dataTransfer);
    if (files) inTurn(() => files.then(take));
  };
}

const chosenIn = ({ files }: HTMLInputElement | DataTransfer): Dropped[] =>
  Array.from(files ?? [], (file) => ({ path: file.webkitRelativePath || file.name, file })).filter(
    ({ path }) => !isHidden(path),
  );

/** Everything dropped, with folders opened. Call it during the event, while its items last. */
async function droppedIn(transfer: DataTransfer): Promise<Dropped[]> {
  const entries = Array.from(transfer.items).flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!entries.some(({ isDirectory }) => isDirectory)) return chosenIn(transfer);
  return (await Promise.all(entries.map(filesIn))).flat();
}

async function filesIn(entry: FileSystemEntry): Promise<Dropped[]> {
  if (isHidden(entry.name)) return [];
  if (entry.isFile) {
    const file = await new Promise<File>((...settle) =>
      (entry as FileSystemFileEntry).file(...settle),
    );
    return [{ path: entry.fullPath.slice(1), file }];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: Dropped[] = [];
  // A reader gives a hundred entries at a time.
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((...settle) =>
      reader.readEntries(...settle),
    );
    if (batch.length === 0) return found;
    for (const child of batch) found.push(...(await filesIn(child)));
  }
}
