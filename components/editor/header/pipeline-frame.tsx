"use client";

import { Anchor, Badge } from "@mantine/core";
import Link from "next/link";
import { useSelectedLayoutSegment } from "next/navigation";
import type { ComponentType, ReactNode } from "react";
import { ProposalCount } from "@/components/proposals/proposal-count";
import { PublishButton } from "../publish/publish-button";
import { useSession } from "../session";
import classes from "./header.module.css";
import { PipelineMenu } from "./pipeline-menu";
import { PipelineName } from "./pipeline-name";
import { PipelineStatus } from "./pipeline-status";
import { SaveBanner, SaveIndicator } from "./save-state";

const tabs = [
  { title: "Editor", segment: null },
  { title: "Knowledge", segment: "knowledge" },
  { title: "Runs", segment: "runs" },
  { title: "Versions", segment: "versions" },
  { title: "Proposals", segment: "proposals", Count: ProposalCount },
];

/** The buttons at the header's end, for those who may build. */
const actions: ComponentType[] = [PublishButton];

/** The header of every page of one pipeline, above an area that fills the rest and scrolls. */
export function PipelineFrame({ children }: { children: ReactNode }) {
  const { pipeline, readOnly } = useSession();
  const current = useSelectedLayoutSegment();
  return (
    <div className={classes.frame}>
      <header className={classes.header}>
        <div className={classes.identity}>
          <Anchor component={Link} href="/pipelines" size="sm" c="dimmed">
            Pipelines
          </Anchor>
          <PipelineName />
          <PipelineStatus />
        </div>
        <nav className={classes.tabs} aria-label="Pipeline">
          {tabs.map(({ title, segment, Count }) => (
            <Link
              key={title}
              href={["/pipelines", pipeline.id, segment].filter(Boolean).join("/")}
              aria-current={segment === current ? "page" : undefined}
            >
              {title}
              {Count && <Count />}
            </Link>
          ))}
        </nav>
        <div className={classes.actions}>
          {readOnly ? <Badge color="gray">View only</Badge> : <SaveIndicator />}
          {!readOnly && actions.map((Action, index) => <Action key={index} />)}
          <PipelineMenu />
        </div>
      </header>
      <SaveBanner />
      <div className={classes.page}>{children}</div>
    </div>
  );
}
