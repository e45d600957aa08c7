import { countUnreadRequired } from "../loosen-shape";
import { warning } from "../problem";
import { readOfBody } from "../read-paths";
import type { Rule } from "./rule";

/** People who write a shape mean its few required fields. So many more come from inferring one. */
const MOST_UNREAD = 30;

/** A receiver's shape that would refuse real calls over fields that make no difference to the pipeline. */
export const strictShapeProblems: Rule = (flow, { analysis }) => {
  const large = flow.fields.filter(
    ({ field, group, value = null }) =>
      field.kind === "shape" && group.receiver && countUnreadRequired(value) > MOST_UNREAD,
  );
  const read = large.length > 0 ? readOfBody(analysis) : undefined;

  return large.flatMap(({ path, value = null }) => {
    const unread = countUnreadRequired(value, read);
    if (unread <= MOST_UNREAD) return [];
    return warning("strict_shape", {
      field: path,
      message: `The shape requires ${unread} fields that no node reads. A call in which one is null or absent is refused.`,
      fix: 'Once the pipeline is drawn, press "Require only what is read" in Start.',
    });
  });
};
