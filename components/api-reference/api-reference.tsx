"use client";

import { Accordion, Badge, Stack, Text, TextInput, Title } from "@mantine/core";
import { IconSearch } from "@tabler/icons-react";
import { useState } from "react";
import { EmptyState } from "@/components/ui/empty-state";
import { Prose } from "@/components/ui/prose";
import type { ReferenceCall, ReferenceField } from "@/server/api/rest/reference";
import classes from "./api-reference.module.css";
import { Snippet } from "./snippet";

const methodColors: Record<string, string> = { GET: "teal", POST: "iris", DELETE: "red" };

export function ApiReference({ calls }: { calls: ReferenceCall[] }) {
  const [search, setSearch] = useState("");
  const [open, setOpen] = useState<string[]>([]);
  const words = search.toLowerCase().split(/\s+/);
  const found = calls.filter(({ method, path, summary }) =>
    words.every((word) => `${method} ${path} ${summary}`.toLowerCase().includes(word)),
  );
  const subjects = [...new Set(found.map(({ subject }) => subject))];

  return (
    <Stack gap="lg">
      <TextInput
        type="search"
        aria-label="Find a call"
        placeholder={`Find one of ${calls.length} calls`}
        leftSection={<IconSearch size={15} />}
        value={search}
        onChange={(event) => setSearch(event.currentTarget.value)}
      />
      {found.length === 0 && (
        <EmptyState icon={<IconSearch />} title="No such call">
          Try one word, such as publish or runs.
        </EmptyState>
      )}
      {subjects.map((subject) => (
        <section key={subject} aria-label={subject}>
          <Title order={2} size="h3" mb="xs">
            {subject}
          </Title>
          <Accordion
            multiple
            value={open}
            onChange={setOpen}
            transitionDuration={0}
            className={classes.calls}
          >
            {found
              .filter((call) => call.subject === subject)
              .map((call) => (
                <Call key={call.id} call={call} isOpen={open.includes(call.id)} />
              ))}
          </Accordion>
        </section>
      ))}
    </Stack>
  );
}

function Call({ call, isOpen }: { call: ReferenceCall; isOpen: boolean }) {
  const { id, method, path, summary, scope, curl, takes, gives } = call;
  return (
    <Accordion.Item value={id}>
      <Accordion.Control classNames={{ label: classes.heading }}>
        <Badge component="span" variant="light" color={methodColors[method] ?? "yellow"} w={62}>
          {method}
        </Badge>
        <code>{path}</code>
        <span className={classes.summary}>
          <Prose text={summary} />
        </span>
      </Accordion.Control>
      <Accordion.Panel>
        {isOpen && (
          <Stack gap="sm" className={classes.details}>
            <Snippet label="the curl line" text={curl} />
            <Text size="xs" c="dimmed">
              <Prose text={scope} />
            </Text>
            <Fields title="Takes" fields={takes} />
            <Fields title="Gives" fields={gives} />
          </Stack>
        )}
      </Accordion.Panel>
    </Accordion.Item>
  );
}

function Fields({ title, fields }: { title: string; fields: ReferenceField[] }) {
  if (fields.length === 0) return null;
  return (
    <table className={classes.fields}>
      <caption>{title}</caption>
      <tbody>
        {fields.map(({ name, type, note, description }) => (
          <tr key={name}>
            <th scope="row">
              <code>{name}</code> <small>{note}</small>
            </th>
            <td>
              <code className={classes.type}>{type}</code>
              {description && (
                <div>
                  <Prose text={description} />
                </div>
              )}
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
