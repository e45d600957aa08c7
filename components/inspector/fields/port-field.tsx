import { Anchor, Autocomplete, Stack } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import Link from "next/link";
import { useRouter } from "next/navigation";
import { useTRPC } from "@/components/api/trpc";
import { RouteList } from "@/components/routes/route-list";
import { FieldFrame, Hint, useControl } from "../field-frame";
import { type FieldProps, useForm } from "../form/context";
import { textOf, unlessEmpty } from "./stored";

const placeOf = (mirror: string | undefined) => (mirror ? `/routes?mirror=${mirror}` : "/routes");

/** A port's name, with the cabinet's other ports to choose from, and where its routes lead. */
export function PortField({ placed, field }: FieldProps<"text">) {
  const { set, pipelineId, readOnly, references } = useForm();
  const { data: map } = useQuery(useTRPC().portals.map.queryOptions({}));
  const router = useRouter();
  const port = textOf(placed.value);
  const present = map?.mirrors.filter(({ state }) => state !== "removed") ?? [];
  const mirror = present.find((each) => each.pipeline === pipelineId && each.port === port);
  const isRouted = map?.items.some(({ from, to }) => from === mirror?.id || to === mirror?.id);
  const others = new Set(present.map((each) => each.port).filter((name) => name !== port));

  return (
    <FieldFrame placed={placed}>
      <Stack gap={6}>
        <Autocomplete
          {...useControl(placed)}
          placeholder={field.placeholder}
          data={[...others]}
          limit={8}
          value={port}
          onChange={(name) => set(placed.path, unlessEmpty(name))}
        />
        {map && mirror && (
          <RouteList
            map={map}
            mirror={mirror}
            readOnly={readOnly || !references.pro}
            onGoTo={(id) => router.push(placeOf(id))}
          />
        )}
        {map && port !== "" && (
          <Hint>
            {!mirror && "Its mirror appears once this is saved. "}
            {mirror && !isRouted && "It has no route yet. "}
            <Anchor component={Link} href={placeOf(mirror?.id)} prefetch={false} inherit>
              Open Routes
            </Anchor>
          </Hint>
        )}
      </Stack>
    </FieldFrame>
  );
}
