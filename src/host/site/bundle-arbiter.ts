import { build, type BuildFailure, type BuildOptions } from "esbuild";

const optionsFor = (file: string): BuildOptions & { write: false } => ({
  entryPoints: [file],
  alias: { guardian: "./src/lib/guardian/index.ts" },
  bundle: true,
  format: "esm",
  write: false,
  logLevel: "silent",
});

/** A user's arbiter as one module for the browser. */
export async function bundleArbiter(file: string): Promise<string> {
  // Minifying leaves out the comments that would publish the paths of the sources.
  const { outputFiles } = await build({ ...optionsFor(file), minifyWhitespace: true });
  return outputFiles[0].text;
}

/** The arbiter's own files or, if it does not compile, those that are at fault. */
export async function sourcesOf(file: string): Promise<string[]> {
  try {
    const { metafile } = await build({
      ...optionsFor(file),
      platform: "node",
      packages: "external",
      metafile: true,
    });
    return Object.keys(metafile.inputs);
  } catch (error) {
    return (error as BuildFailure).errors.flatMap(({ location }) => location?.file ?? []);
  }
}
