const HTML = { "content-type": "text/html" };
const ROUTES = {
  "/robots.txt": [302, "", { location: "/rules" }],
  "/rules": [200, "User-agent: YouBot\nDisallow: /private"],
  "/sitemap.xml": [200, "<urlset><url><loc>/page</loc></url><url><loc>/private</loc></url></urlset>"],
  "/page": [200, "<meta name=robots content=noindex>", HTML],
  "/file": [200, "file", { "content-type": "text/plain" }],
  "/moved": [302, "", { location: "/private" }],
};

/** Status, body and headers. */
export function route(path) {
  return ROUTES[path] ?? [200, "", HTML];
}

export default {
  fetch({ url }) {
    const [status, body, headers] = route(new URL(url).pathname);
    return new Response(body, { status, headers });
  },
};
