import { parse } from "parse5";

/** The meta elements of the document that a browser with scripts off builds. Template contents are not in it. */
export function parse5Metas(html) {
  const metas = [];
  const visit = (node) => {
    if (node.tagName === "meta") {
      const read = (name) => node.attrs.find((attribute) => attribute.name === name)?.value;
      metas.push({ name: read("name"), content: read("content"), at: node.sourceCodeLocation.startOffset });
    }
    for (const child of node.childNodes ?? []) visit(child);
  };
  visit(parse(html, { scriptingEnabled: false, sourceCodeLocationInfo: true }));
  return metas.sort((a, b) => a.at - b.at).map(({ name, content }) => ({ name, content }));
}
