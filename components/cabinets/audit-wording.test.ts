import { expect, test } from "vitest";
import { describeAction, describeDetail } from "./audit-wording";

test.each([
  ["pipeline.publish", "published pipeline"],
  ["api_key.revoke", "revoked API key"],
  ["run.cancel", "cancelled run"],
  ["route.copy", "copied route"],
  ["message.deliver_again", "message: deliver again"],
])("%s reads as %s", (action, words) => {
  expect(describeAction(action)).toBe(words);
});

test("details read as words, without those that are empty", () => {
  expect(describeDetail({ minutes: 60, realReplays: false, of: null })).toBe(
    "minutes: 60 · real replays: no",
  );
});
