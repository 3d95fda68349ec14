import { parseMetaTags } from "robots-policy";

export const page = parseMetaTags(document.querySelectorAll("meta"), "abot");
