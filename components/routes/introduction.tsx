import { Button } from "@mantine/core";
import { ContractTile } from "@/components/canvas/contract-tile";
import { useCreatePipeline } from "@/components/pipelines/use-create-pipeline";
import { useCabinet } from "@/components/shell/cabinet-context";
import { EmptyState } from "@/components/ui/empty-state";
import { LinkButton } from "@/components/ui/link-button";
import { LockedFeature } from "@/components/ui/locked-feature";
import { formatCount } from "@/server/graph/amounts";
import classes from "./routes.module.css";
import type { RoutesMap } from "./use-map";

const EXAMPLE = { id: "ask-calculator", name: "Price bot" };

/** What Routes shows while it has no map: with no portal yet, or without PRO. */
export function Introduction({ map }: { map: RoutesMap }) {
  const { cabinet, can } = useCabinet();
  const create = useCreatePipeline();
  const waiting = map.mirrors.reduce((total, mirror) => total + mirror.waiting, 0);

  const actions = can("build") && (
    <>
      <Button loading={create.busy} onClick={() => create.fromTemplate(EXAMPLE)}>
        Try a bot and its calculator
      </Button>
      <LinkButton href="/pipelines" variant="default">
        Open a pipeline
      </LinkButton>
    </>
  );

  return (
    <div className={classes.introduction}>
      <div className={classes.example} aria-hidden>
        <ExampleMirror pipeline="Chat bot" caption="Asks · text" />
        <hr />
        <ExampleMirror pipeline="Calculator" caption="Wakes, replies · text" />
      </div>
      {cabinet.plan.pro ? (
        <EmptyState title="Connect your canvases" action={actions}>
          Place a Portal on two canvases, and their mirrors appear here. Draw a route from one to the other,
          and the first can ask the second.
        </EmptyState>
      ) : (
        <LockedFeature title="Portals and Routes are part of PRO">
          A portal lets one canvas ask another, so that many bots can share one helper.
          {map.mirrors.length > 0 &&
            ` Your ${formatCount(map.items.length, "route")} and ${formatCount(waiting, "waiting message")} are kept until the upgrade.`}
        </LockedFeature>
      )}
    </div>
  );
}

function ExampleMirror({ pipeline, caption }: { pipeline: string; caption: string }) {
  return (
    <figure>
      <figcaption>{pipeline}</figcaption>
      <ContractTile icon="door" color="blue" />
      <div>
        <b>price</b>
        <small>{caption}</small>
      </div>
    </figure>
  );
}
