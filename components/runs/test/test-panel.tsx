import { Button, Tabs } from "@mantine/core";
import { IconPlayerPlay } from "@tabler/icons-react";
import { useStore } from "zustand";
import { UnsavedForms } from "@/components/editor/publish/unsaved-forms";
import { RefusalNotice } from "@/components/ui/refusal-notice";
import { TestForm } from "./test-form";
import { TestResult } from "./test-result";
import classes from "./test.module.css";
import { useTestStore } from "./test-store";
import { useTest } from "./use-test";

export function TestPanel() {
  const store = useTestStore();
  const { tab, run, mode, version } = useStore(store);
  const test = useTest();
  const what = version === "draft" ? "the draft" : "the published version";

  return (
    <>
      <Tabs
        className={classes.tabs}
        keepMounted={false}
        value={tab}
        onChange={(chosen) => store.setState({ tab: chosen === "result" ? chosen : "input" })}
      >
        <Tabs.List px={6}>
          <Tabs.Tab value="input">Input</Tabs.Tab>
          <Tabs.Tab value="result" disabled={!run}>
            Result
          </Tabs.Tab>
        </Tabs.List>
        <Tabs.Panel value="input" className={classes.tab}>
          <TestForm test={test} />
        </Tabs.Panel>
        <Tabs.Panel value="result" className={classes.tab}>
          {run && <TestResult key={run} id={run} />}
        </Tabs.Panel>
      </Tabs>
      <footer className={classes.footer}>
        {version === "draft" && <UnsavedForms action="tested" />}
        <RefusalNotice error={test.start.error} title="It didn’t start" />
        <Button
          leftSection={<IconPlayerPlay size={15} />}
          disabled={!test.canStart}
          loading={test.start.isPending}
          onClick={() => test.start.mutate()}
        >
          {mode.mode === "real" ? `Run ${what} for real` : `Simulate ${what}`}
        </Button>
      </footer>
    </>
  );
}
