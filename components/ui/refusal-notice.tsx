"use client";

import { Alert, List } from "@mantine/core";
import { IconAlertCircle } from "@tabler/icons-react";
import { refusalOf } from "@/components/api/trpc";
import { isBlocking, withFix } from "@/server/graph/problem";
import { ErrorNotice } from "./error-notice";
import { Prose } from "./prose";

const SHOWN = 6;

/** A failed call's error. Where a document was refused, its problems, each with its fix. */
export function RefusalNotice({ error, title }: { error: unknown; title: string }) {
  const problems = refusalOf(error)?.problems?.filter(isBlocking) ?? [];
  if (problems.length === 0) return <ErrorNotice error={error} title={title} />;

  return (
    <Alert color="red" icon={<IconAlertCircle size={18} />} title={title} p="sm">
      <List size="sm" spacing={4} listStyleType="none" p={0}>
        {problems.slice(0, SHOWN).map(({ node, ...fault }, index) => (
          <List.Item key={index}>
            {node && <b>{node}: </b>}
            <Prose text={withFix(fault)} />
          </List.Item>
        ))}
        {problems.length > SHOWN && <List.Item>And {problems.length - SHOWN} more.</List.Item>}
      </List>
    </Alert>
  );
}
