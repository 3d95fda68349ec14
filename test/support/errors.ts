import { expect } from "vitest";

/** For `toThrow`: our error, with this code and a message that holds `text`. */
export const mistake = (code, text = "") =>
  expect.objectContaining({ name: "RobotsPolicyError", code, message: expect.stringContaining(text) });
