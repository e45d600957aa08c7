import { readQuery } from "@/components/runs/list/query";
import { RunList } from "@/components/runs/list/run-list";
import { currentActor, orNotFound } from "@/server/accounts/current";
import { contracts } from "@/server/contracts";
import { listRuns } from "@/server/runs/list";

export type SearchParams = Promise<Record<string, string | string[] | undefined>>;

export async function LoadedRunList({
  pipeline,
  searchParams,
}: {
  pipeline?: string;
  searchParams: SearchParams;
}) {
  const address = await searchParams;
  const query = readQuery((name) => address[name], pipeline);
  const page = await orNotFound(listRuns(await currentActor(), query));
  const receivers = contracts().receivers.map(({ kind, title, icon }) => ({ kind, title, icon }));
  return <RunList pipeline={pipeline} receivers={receivers} first={{ query, page }} />;
}
