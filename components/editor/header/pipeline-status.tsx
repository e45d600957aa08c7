import { Badge, Tooltip } from "@mantine/core";
import { useSession } from "../session";

function Status({ color, hint, children }: { color: string; hint: string; children: string }) {
  return (
    <Tooltip label={hint}>
      <Badge color={color} flex="none">
        {children}
      </Badge>
    </Tooltip>
  );
}

export function PipelineStatus() {
  const { version, paused, unpublished, closed } = useSession().pipeline;
  return (
    <>
      {closed && (
        <Status color="blue" hint="It opens only for the members that it lists, and for admins.">
          Closed
        </Status>
      )}
      {version === null && (
        <Status color="gray" hint="Its receivers start nothing until it is published.">
          Not published
        </Status>
      )}
      {paused && (
        <Status color="orange" hint="Its receivers start nothing until it is resumed.">
          Paused
        </Status>
      )}
      {version !== null && !paused && (
        <Status color="teal" hint={`New runs use version ${version}.`}>
          {`Published v${version}`}
        </Status>
      )}
      {version !== null && unpublished && (
        <Status color="yellow" hint={`The draft differs from version ${version}.`}>
          Unpublished changes
        </Status>
      )}
    </>
  );
}
