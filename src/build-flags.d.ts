declare const SHORTCUTS: boolean;
