import { expect, test } from "vitest";
import { useBackend } from "@/tests/support/backend";
import { documentOf, draw, drawStart } from "@/tests/support/documents";
import { drawReceive, drawSend, portalsOf } from "@/tests/support/portals";
import { drawCall, drawRespond, remoteFor, until } from "@/tests/support/runs";

const backend = useBackend();

test.each(["a receiver", "a receive node"])(
  "a run can't be resumed once a message that %s took was delivered again, so that is handled once",
  async (taker) => {
    const { api, bot, helper, connect, messages, reaches } = portalsOf((await backend.createCabinet()).api);
    let status = 400;
    const remote = await remoteFor(undefined, () => ({ status }));
    const order = drawCall("order", remote.url);
    const polled = taker === "a receive node" ? await bot(drawReceive({}, order)) : undefined;
    const [sender, shop] = [await bot(drawSend()), polled ?? (await helper(order))];
    await connect(sender, shop);
    await sender.call({ text: "One bicycle" });
    await polled?.start();
    const failed = await until(async () => (await messages(shop)).find((message) => message.failed));

    status = 200;
    await api.post(`/messages/${failed.id}/deliver`);
    const refused = await api.request("POST", `/runs/${failed.to.run}/resume`);
    expect([refused.status, refused.body.error?.message]).toEqual([
      409,
      expect.stringContaining("delivered again"),
    ]);
    await polled?.call();
    await reaches((await messages(shop))[0].to.run, "succeeded");
    expect((await api.get(`/runs/${failed.to.run}`)).status).toBe("failed");
    expect(remote.requests).toHaveLength(2);
  },
);

test("a resumed run doesn't wait for a run that has been deleted", async () => {
  const { api, publish, publishHelper, republish, reaches } = portalsOf((await backend.createCabinet()).api);
  const helper = await publishHelper(draw("wait", "wait", { seconds: 3600 }));
  const caller = await publish(draw("call", "subpipeline", { pipeline: helper.id }));
  const run = await caller.start();
  await reaches(run, "waiting");
  await api.post(`/runs/${run}/cancel`);
  await republish(caller, documentOf(drawStart(drawRespond("Alone"))));
  await api.delete(`/pipelines/${helper.id}`);

  await api.post(`/runs/${run}/resume`);
  expect((await reaches(run, "failed")).error.message).toContain("has been deleted");
});
