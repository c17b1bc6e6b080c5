// The site's components and styles, for a gate's page. The installed command has neither them nor
// their packages, so scripts/bundle.js puts this module's value in its place.
import { fileURLToPath } from "node:url";
import { build, type Plugin } from "esbuild";

const pathTo = (path: string): string =>
  fileURLToPath(new URL(`../../../${path}`, import.meta.url));

const CREDIT = "/* Includes Observable Plot, Framework's styles, D3 and htl (ISC licence). */";

const frameworkStyles: Plugin = {
  name: "framework-styles",
  setup: (bundler) =>
    bundler.onResolve({ filter: /^observablehq:/ }, ({ path }) => ({
      path: pathTo(`node_modules/@observablehq/framework/dist/style/${path.split(":")[1]}`),
    })),
};

async function bundled(file: string): Promise<string> {
  const { outputFiles } = await build({
    entryPoints: [pathTo(`src/components/gate/${file}`)],
    plugins: [frameworkStyles],
    banner: { js: CREDIT },
    bundle: true,
    minify: true,
    format: "esm",
    write: false,
  });
  return outputFiles[0].text;
}

export default { script: await bundled("start.ts"), style: await bundled("page.css") };
