import { build, type BuildFailure, type BuildOptions } from "esbuild";

const OPTIONS = {
  alias: { guardian: "./src/lib/guardian/index.ts" },
  bundle: true,
  format: "esm",
  write: false,
  logLevel: "silent",
} satisfies BuildOptions;

/** A user's arbiter as one module for the browser. */
export async function bundleArbiter(file: string): Promise<string> {
  // Minifying leaves out the comments that would publish the paths of the sources.
  const { outputFiles } = await build({ ...OPTIONS, entryPoints: [file], minifyWhitespace: true });
  return outputFiles[0].text;
}

/** These modules and the files that they import or, if they do not compile, those at fault. */
export async function sourcesOf(files: string[]): Promise<string[]> {
  try {
    const { metafile } = await build({
      ...OPTIONS,
      entryPoints: files,
      outdir: "unwritten",
      splitting: true,
      platform: "node",
      packages: "external",
      metafile: true,
    });
    return Object.keys(metafile.inputs).sort();
  } catch (error) {
    return (error as BuildFailure).errors.flatMap(({ location }) => location?.file ?? []);
  }
}
