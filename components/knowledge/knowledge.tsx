"use client";

import { Button, Center, CloseButton, Stack, TextInput } from "@mantine/core";
import { IconBooks, IconFileUpload, IconSearch } from "@tabler/icons-react";
import { useQuery } from "@tanstack/react-query";
import { useSearchParams } from "next/navigation";
import { useState, type ReactNode } from "react";
import { useTRPC } from "@/components/api/trpc";
import { useSession } from "@/components/editor/session";
import { EmptyState } from "@/components/ui/empty-state";
import { AddFiles } from "./add-files";
import { BaseDialog } from "./base-forms";
import { BaseHeading, type Base } from "./base-heading";
import { FileList, useFiles } from "./file-list";
import { Awaited, FilePassages, SearchResults } from "./findings";
import classes from "./knowledge.module.css";

function choose(id: string): void {
  window.history.replaceState(null, "", `?base=${id}`);
}

export function Knowledge() {
  const { pipeline, readOnly } = useSession();
  const asked = useSearchParams().get("base");
  const [creating, setCreating] = useState(false);
  const list = useQuery(useTRPC().knowledgeBases.list.queryOptions({ pipelineId: pipeline.id }));
  if (!list.data) return <Awaited query={list} />;

  const bases = list.data.items;
  const base = bases.find(({ id }) => id === asked) ?? bases[0];
  const create = () => setCreating(true);
  return (
    <>
      {base ? (
        <OpenBase key={base.id} base={base}>
          <BaseHeading base={base} bases={bases} onChoose={choose} onNew={create} />
        </OpenBase>
      ) : (
        <Center h="100%">
          <EmptyState
            icon={<IconBooks />}
            title="Let agents answer from your documents"
            action={!readOnly && <Button onClick={create}>New knowledge base</Button>}
          >
            A knowledge base holds manuals, price lists and policies. An agent searches it for the passages
            that fit a question, and its trace shows which it used.
          </EmptyState>
        </Center>
      )}
      {creating && (
        <BaseDialog
          pipelineId={pipeline.id}
          onClose={() => setCreating(false)}
          onSaved={({ id }) => {
            setCreating(false);
            choose(id);
          }}
        />
      )}
    </>
  );
}

function OpenBase({ base, children }: { base: Base; children: ReactNode }) {
  const { readOnly } = useSession();
  const [question, setQuestion] = useState("");
  const [chosen, setChosen] = useState<string>();
  const { files } = useFiles(base.id);
  const isSearching = question.trim() !== "";
  const file = isSearching ? undefined : (files.find(({ id }) => id === chosen) ?? files[0]);

  function open(id: string) {
    setChosen(id);
    setQuestion("");
  }

  return (
    <div className={classes.knowledge}>
      <div className={classes.shelf}>
        {children}
        {!readOnly && <AddFiles baseId={base.id} />}
        <FileList baseId={base.id} chosen={file?.id} onChoose={open} />
      </div>
      <div className={classes.desk}>
        {base.files === 0 ? (
          <Center h="100%">
            <EmptyState icon={<IconFileUpload />} title="No files yet">
              Add a file, or paste a text. It is cut into passages, and you can try a question on it here.
            </EmptyState>
          </Center>
        ) : (
          <Stack>
            <TextInput
              aria-label="Try a question"
              placeholder="Try a question, as a customer would ask it"
              size="md"
              maxLength={1000}
              leftSection={<IconSearch size={16} />}
              rightSection={question && <CloseButton aria-label="Clear" onClick={() => setQuestion("")} />}
              value={question}
              onChange={(event) => setQuestion(event.currentTarget.value)}
            />
            {isSearching && <SearchResults baseId={base.id} question={question} />}
            {file && <FilePassages file={file} />}
          </Stack>
        )}
      </div>
    </div>
  );
}
