/** Exports a figure as one offline HTML file, which contains the site's files as `data:` URLs. */

import { type EmbedMarkupInput, escapeText } from "./markup.ts";

/** The optional bundles that the figure will load. */
export interface OptionalAssets {
  sandbox: boolean;
  editor: boolean;
}

export async function createStandaloneHtml(
  { baseUrl, fragment, options, title }: EmbedMarkupInput,
  optionalAssets: OptionalAssets,
): Promise<string> {
  const [module, wasm, sandboxWasm, licenses] = await Promise.all([
    createModuleUrl(optionalAssets),
    fetchAsDataUrl("wavebreak.wasm"),
    optionalAssets.sandbox ? fetchAsDataUrl("wavebreak-sandbox.wasm") : undefined,
    fetchBlob("wavebreak-licenses.txt").then((file) => file.text()),
  ]);
  const serializeForScript = (value: unknown) => JSON.stringify(value).replaceAll("<", "\\u003c");
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>${escapeText(title)}</title>
<body style="max-width: 860px; margin: 24px auto; padding: 0 12px; font-family: system-ui, sans-serif">
<div id="figure">${escapeText(title)}. This needs JavaScript.</div>
<script type="module">
import { configure, mount } from "${module}";
configure(${serializeForScript({ arena: baseUrl, wasm, sandboxWasm })});
mount(document.getElementById("figure"), ${serializeForScript({ setup: fragment, ...options })});
</script>
<pre hidden id="licenses">${licenses.replaceAll(/[&<]/g, escapeText)}</pre>
</body>
</html>
`;
}

/**
 * Returns the module as a `data:` URL. Relative imports cannot resolve there, so each optional
 * bundle's name is replaced with its own `data:` URL.
 */
async function createModuleUrl(optionalAssets: OptionalAssets): Promise<string> {
  let code = await (await fetchBlob("wavebreak.js")).text();
  for (const [assetName] of Object.entries(optionalAssets).filter(([, isRequired]) => isRequired)) {
    const name = `wavebreak-${assetName}.js`;
    const dataUrl = await fetchAsDataUrl(name);
    code = code.replace(`./${name}`, () => dataUrl);
  }
  return encodeDataUrl(code, "wavebreak.js");
}

async function fetchAsDataUrl(name: string): Promise<string> {
  return encodeDataUrl(await fetchBlob(name), name);
}

async function fetchBlob(name: string): Promise<Blob> {
  const response = await fetch(name);
  if (response.ok) return response.blob();
  throw new Error(
    `The request for ${name} failed with HTTP status ${response.status}. Reload the page and try again.`,
  );
}

async function encodeDataUrl(content: Blob | string, name: string): Promise<string> {
  const type = name.endsWith(".wasm") ? "application/wasm" : "text/javascript";
  const reader = new FileReader();
  reader.readAsDataURL(new Blob([content], { type }));
  await new Promise((resolve) => reader.addEventListener("loadend", resolve));
  return String(reader.result);
}
