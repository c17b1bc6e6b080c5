import { build } from "esbuild";

/** A user's arbiter as one module for the browser, and the files that went into it. */
export async function bundleArbiter(file: string): Promise<{ code: string; sources: string[] }> {
  const { outputFiles, metafile } = await build({
    entryPoints: [file],
    alias: { guardian: "./src/lib/guardian/index.ts" },
    bundle: true,
    format: "esm",
    // Leaves out the comments that would publish the paths of the sources.
    minifyWhitespace: true,
    write: false,
    metafile: true,
    logLevel: "silent",
  });
  return { code: outputFiles[0].text, sources: Object.keys(metafile.inputs) };
}
