"use client";

import { Anchor } from "@mantine/core";
import Link from "next/link";
import type { Named } from "@/server/graph/references";

export function UsedBy({ pipelines }: { pipelines: Named[] }) {
  if (pipelines.length === 0) return "No published pipeline";
  return pipelines.map((pipeline, index) => (
    <span key={pipeline.id}>
      {index > 0 && ", "}
      <Anchor component={Link} href={`/pipelines/${pipeline.id}`} prefetch={false} size="sm">
        {pipeline.name}
      </Anchor>
    </span>
  ));
}
