import { Box } from "@mantine/core";
import { LoadedRunList, type SearchParams } from "../../../runs/loaded-run-list";

export default async function PipelineRunsPage(props: {
  params: Promise<{ id: string }>;
  searchParams: SearchParams;
}) {
  return (
    <Box maw={1280} mx="auto" px={{ base: "md", sm: 40 }} py="lg">
      <LoadedRunList pipeline={(await props.params).id} searchParams={props.searchParams} />
    </Box>
  );
}
