import { Paper } from "@mantine/core";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import dynamic from "next/dynamic";
import type { ReactNode } from "react";
import { useTRPC } from "@/components/api/trpc";
import { ErrorNotice } from "@/components/ui/error-notice";
import { formatNumber } from "@/server/graph/amounts";
import { formatDuration } from "../format";
import type { QueryChange } from "./filters";
import classes from "./overview.module.css";
import { periodLabels, type RunQuery } from "./query";

const Chart = dynamic(() => import("./chart").then((module) => module.Chart), { ssr: false });

const share = new Intl.NumberFormat("en", { style: "percent", maximumSignificantDigits: 2 });

/** Volume, errors and latency of the runs that match. Pressing a bar narrows the list to its runs. */
export function Overview({ query, onChange }: { query: RunQuery; onChange(change: QueryChange): void }) {
  const trpc = useTRPC();
  const { pipeline, status, version, receiver, mode, period = "24h" } = query;
  const stats = useQuery(
    trpc.runs.stats.queryOptions(
      { pipeline, status, version, receiver, mode, period },
      { placeholderData: keepPreviousData, refetchInterval: 5000 },
    ),
  );
  if (!stats.data && stats.error) return <ErrorNotice error={stats.error} onRetry={stats.refetch} />;

  const { total, bars } = stats.data ?? {};
  return (
    <div className={classes.overview}>
      <Figure
        title="Volume"
        figure={total && formatNumber(total.runs)}
        note={periodLabels[period].toLowerCase()}
      >
        {bars && <Chart shows="runs" bars={bars} onPick={onChange} />}
      </Figure>
      <Figure
        title="Errors"
        figure={total && formatNumber(total.failed)}
        note={total?.runs ? `${share.format(total.failed / total.runs)} of runs` : ""}
      >
        {bars && (
          <Chart shows="failed" bars={bars} onPick={(times) => onChange({ ...times, status: "failed" })} />
        )}
      </Figure>
      <Figure
        title="Latency"
        figure={typeof total?.p50 === "number" ? formatDuration(total.p50) : undefined}
        note={typeof total?.p95 === "number" ? `median · 95% within ${formatDuration(total.p95)}` : ""}
      >
        {bars && <Chart shows="latency" bars={bars} onPick={onChange} />}
      </Figure>
    </div>
  );
}

function Figure({
  title,
  figure = "–",
  note,
  children,
}: {
  title: string;
  figure?: string;
  note: string;
  children: ReactNode;
}) {
  return (
    <Paper component="section" aria-label={title} withBorder radius="lg" className={classes.figure}>
      <h2>{title}</h2>
      <p>
        <b>{figure}</b> {note}
      </p>
      <div className={classes.chart}>{children}</div>
    </Paper>
  );
}
