import { messageOf, UnreadableFile } from "../../lib/input-error.js";
import { CutShort, isGzipped, type Bytes, type OpenFile } from "../../lib/logs/formats/log-file.js";

const baseName = (path: string): string => path.replace(/^.*[/\\]/, "");

/** Streams the files, so that their size does not matter, and tells how many bytes it has read. */
export function opener(
  files: ReadonlyMap<string, File>,
  onRead: (bytes: number) => void = () => undefined,
): OpenFile {
  return (name) => {
    // A mapping has the path of a DBC file, and a page knows only its name.
    const file = files.get(name) ?? [...files.values()].find((one) => one.name === baseName(name));
    if (!file)
      throw new UnreadableFile(`${baseName(name)} is not among the files; drop it here too`);
    const slice = async (start: number, end = file.size): Promise<ArrayBuffer> => {
      onRead(end - start);
      return file
        .slice(start, end)
        .arrayBuffer()
        .catch((error: unknown) => fail(file, error));
    };
    return {
      name,
      stream: () => streamOf(file, onRead),
      slices: () => Promise.resolve({ byteLength: file.size, slice }),
    };
  };
}

async function* streamOf(file: File, onRead: (bytes: number) => void): Bytes {
  const gunzip = isGzipped(file.name) ? new DecompressionStream("gzip") : undefined;
  const counter = new TransformStream<Uint8Array<ArrayBuffer>, Uint8Array<ArrayBuffer>>({
    transform(bytes, controller) {
      onRead(bytes.length);
      controller.enqueue(bytes);
    },
  });
  const stored = file.stream().pipeThrough(counter);
  let isAllGiven = false;
  if (gunzip) {
    void (async () => {
      await stored.pipeTo(gunzip.writable, { preventClose: true });
      const writer = gunzip.writable.getWriter();
      // Closing a file that was cut off throws away what is still queued. A write waits for that to be read.
      await writer.write(new Uint8Array(0));
      isAllGiven = true;
      await writer.close();
    })().catch(() => undefined);
  }
  const reader = (gunzip?.readable ?? stored).getReader();
  try {
    for (let piece; !(piece = await reader.read()).done;) yield piece.value;
  } catch (error) {
    if (isAllGiven) throw new CutShort(`cannot unpack ${file.name}: ${messageOf(error)}`);
    await fail(file, error);
  } finally {
    await reader.cancel().catch(() => undefined);
  }
}

/** A browser reads a file only as it was when chosen, and its stream calls that a network error. */
async function fail(file: File, error: unknown): Promise<never> {
  const cause = await file
    .slice(0, 1)
    .arrayBuffer()
    .then(
      () => `cannot ${isGzipped(file.name) ? "unpack" : "read"} ${file.name}: ${messageOf(error)}`,
      () =>
        `cannot read ${file.name}: it has changed or moved since it was chosen. Choose the files again.`,
    );
  throw new UnreadableFile(cause);
}
