export const byId = (id) => document.getElementById(id);

/** Strings become text nodes, so nothing that is pasted is ever read as markup. */
export function element(tag, className, ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.append(...children);
  return node;
}

export const linesOf = (id) =>
  byId(id)
    .value.split("\n")
    .map((line) => line.trim())
    .filter(Boolean);
