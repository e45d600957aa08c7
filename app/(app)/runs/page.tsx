import type { Metadata } from "next";
import { Page } from "@/components/ui/page";
import { LoadedRunList, type SearchParams } from "./loaded-run-list";

export const metadata: Metadata = { title: "Runs" };

export default function RunsPage({ searchParams }: { searchParams: SearchParams }) {
  return (
    <Page title="Runs" width={1280}>
      <LoadedRunList searchParams={searchParams} />
    </Page>
  );
}
