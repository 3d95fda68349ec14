/**
 * True in the Node build. The portable build leaves out `robots-txt/shortcuts/`, which changes no answer, to stay
 * small in browser bundles.
 */
declare const SHORTCUTS: boolean;
