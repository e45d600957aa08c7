import { Bar, ComposedChart, Line, ResponsiveContainer, Tooltip, XAxis, YAxis } from "recharts";
import type { Outputs } from "@/server/api/trpc/router";
import { DAY_MS } from "@/server/expressions/durations";
import { formatNumber } from "@/server/graph/amounts";
import { formatDuration } from "../format";

type Bars = Outputs["runs"]["stats"]["bars"];

interface ChartProps {
  shows: "runs" | "failed" | "latency";
  bars: Bars;
  onPick(times: { from: string; to: string }): void;
}

const ACCENT = "var(--portico-accent)";
const titles = { runs: "Runs over time", failed: "Failed runs over time", latency: "Latency over time" };
const tick = { fontSize: 10.5, fill: "var(--portico-muted)" };
const tooltip = {
  padding: "6px 10px",
  border: "1px solid var(--portico-border-strong)",
  borderRadius: 7,
  background: "var(--portico-raised)",
  fontSize: 12,
};

/** Whole days are UTC's, and shorter bars are named in the reader's own time. */
function clockFor([first]: Bars): Intl.DateTimeFormat {
  const step = first ? Date.parse(first.to) - Date.parse(first.from) : 0;
  if (step >= DAY_MS)
    return new Intl.DateTimeFormat("en", { month: "short", day: "numeric", timeZone: "UTC" });
  const weekday = step > DAY_MS / 24 ? "short" : undefined;
  return new Intl.DateTimeFormat("en", { weekday, hour: "2-digit", minute: "2-digit", hourCycle: "h23" });
}

export function Chart({ shows, bars, onPick }: ChartProps) {
  const clock = clockFor(bars);
  const nameOf = (from: unknown) => clock.format(new Date(String(from)));
  const format = shows === "latency" ? formatDuration : formatNumber;
  const line = { type: "monotone", strokeWidth: 1.5, isAnimationActive: false } as const;

  return (
    <ResponsiveContainer>
      <ComposedChart
        aria-label={titles[shows]}
        data={bars}
        margin={{ top: 6, right: 2, bottom: 0, left: 2 }}
        barCategoryGap="14%"
        onClick={({ activeLabel }) => {
          const bar = bars.find(({ from }) => from === activeLabel);
          if (bar) onPick({ from: bar.from, to: bar.to });
        }}
      >
        <XAxis
          dataKey="from"
          tickFormatter={nameOf}
          tick={tick}
          tickLine={false}
          height={20}
          ticks={[0, bars.length / 2, -1].flatMap((index) => bars.at(index)?.from ?? [])}
          interval="preserveStartEnd"
          stroke="var(--portico-border-strong)"
        />
        <YAxis hide domain={[0, "dataMax"]} />
        <Tooltip
          isAnimationActive={false}
          cursor={{ stroke: "var(--portico-border-strong)" }}
          contentStyle={tooltip}
          itemStyle={{ padding: 0, color: "var(--portico-text)" }}
          separator=": "
          labelFormatter={nameOf}
          formatter={(value) => format(Number(value))}
        />
        {shows === "latency" ? (
          <>
            <Line
              {...line}
              dataKey="p95"
              name="95% within"
              stroke="var(--portico-muted)"
              strokeDasharray="3 3"
              dot={{ r: 1, strokeDasharray: "" }}
            />
            <Line {...line} dataKey="p50" name="Median" stroke={ACCENT} dot={{ r: 1 }} />
          </>
        ) : (
          <Bar
            dataKey={shows}
            name={shows === "runs" ? "Runs" : "Failed"}
            fill={shows === "runs" ? ACCENT : "var(--mantine-color-red-6)"}
            radius={[2, 2, 0, 0]}
            isAnimationActive={false}
          />
        )}
      </ComposedChart>
    </ResponsiveContainer>
  );
}
