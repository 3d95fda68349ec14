import { afterEach, expect, it, vi } from "vitest";
import { Cancellation, Deadline, onAbort, orAbort, withDeadline } from "../../src/http/abort.js";
import { readClock } from "../../src/http/clock.js";

afterEach(() => vi.useRealTimers());
const never = () => new Promise(() => {});

it("a cancellation keeps its first reason, whenever its signal is asked for", () => {
  const [early, late] = [new Cancellation(), new Cancellation()];
  const { signal } = early;
  early.throwIfAborted();
  expect(signal.aborted).toBe(false);
  for (const each of [early, late]) for (const reason of ["first", "second"]) each.abort(reason);
  expect([signal.reason, late.signal.reason, late.reason]).toEqual(["first", "first", "first"]);
  expect(() => late.throwIfAborted()).toThrow("first");
});

it.each([() => new AbortController(), () => new Cancellation()])(
  "tells each listener once, unless it has stopped listening (%#)",
  (create) => {
    const controller = create();
    const source = controller instanceof Cancellation ? controller : controller.signal;
    const told = [];
    onAbort(source, () => told.push("kept"));
    onAbort(source, () => told.push("stopped"))();
    controller.abort();
    controller.abort();
    onAbort(source, () => told.push("late"))();
    expect(told).toEqual(["kept", "late"]);
  },
);

it("adds one listener to a signal that many calls share", () => {
  const { signal } = new AbortController();
  const added = vi.spyOn(signal, "addEventListener");
  for (let call = 0; call < 20; call++) onAbort(signal, () => {});
  expect(added).toHaveBeenCalledOnce();
});

it("gives a promise's outcome, or the reason for aborting", async () => {
  const source = new Cancellation();
  expect([await orAbort(Promise.resolve(1), source), await orAbort(Promise.resolve(2), undefined)]).toEqual([
    1, 2,
  ]);
  await expect(orAbort(Promise.reject("own"), source)).rejects.toBe("own");
  const pending = orAbort(never(), source);
  source.abort("reason");
  await expect(pending).rejects.toBe("reason");
});

it("a deadline runs out once after its last restart", () => {
  vi.useFakeTimers();
  const deadline = new Deadline(100);
  vi.advanceTimersByTime(99);
  deadline.restart("too slow");
  vi.advanceTimersByTime(99);
  expect([deadline.aborted, deadline.timedOut]).toEqual([false, false]);
  vi.advanceTimersByTime(1);
  expect([deadline.timedOut, deadline.reason.name, deadline.reason.message]).toEqual([
    true,
    "TimeoutError",
    "too slow",
  ]);
});

it("a deadline follows its parent until it is cleared", () => {
  const parent = new Cancellation();
  const [kept, cleared] = [new Deadline(60_000, parent), new Deadline(60_000, parent)];
  cleared.clear();
  parent.abort("reason");
  kept.clear();
  expect([kept.reason, kept.timedOut, cleared.aborted]).toEqual(["reason", false, false]);
});

it("a deadline keeps the process alive only while it is awaited", () => {
  const timers = () => process.getActiveResourcesInfo().filter((name) => name === "Timeout").length;
  const before = timers();
  const deadline = new Deadline(60_000);
  const held = [false, true].map((awaited) => {
    deadline.setAwaited(awaited);
    return timers() - before;
  });
  deadline.clear();
  expect(held).toEqual([0, 1]);
});

it("work under a deadline leaves no timer, and is cut off in time", async () => {
  vi.useFakeTimers();
  expect([await withDeadline(100, undefined, async () => "done"), vi.getTimerCount()]).toEqual(["done", 0]);
  const late = withDeadline(100, undefined, never);
  vi.advanceTimersByTime(100);
  await expect(late).rejects.toThrow("100 ms");
});

it("sleeps past the whole time, however long, and wakes when aborted", async () => {
  vi.useFakeTimers();
  const { sleep } = readClock({});
  const controller = new AbortController();
  const woken = [];
  for (const ms of [100, 2 ** 32]) void sleep(ms, controller.signal).then(() => woken.push(ms));
  await vi.advanceTimersByTimeAsync(100);
  expect(woken).toEqual([]);
  await vi.advanceTimersByTimeAsync(1_000_000);
  expect(woken).toEqual([100]);
  controller.abort();
  await vi.advanceTimersByTimeAsync(0);
  expect([woken, vi.getTimerCount()]).toEqual([[100, 2 ** 32], 0]);
});

it.each(["now", "sleep"])("refuses a %s that is no function", (name) => {
  expect(() => readClock({ [name]: 1 })).toThrow(name);
});
