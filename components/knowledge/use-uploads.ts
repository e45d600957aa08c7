import { create } from "zustand";
import { messageOf, useTRPCClient } from "@/components/api/trpc";
import { useRefreshKnowledge } from "./use-refresh";

const MAX_BYTES = 20 * 2 ** 20;

export interface Upload {
  key: number;
  baseId: string;
  name: string;
  /** The share that has been sent. Absent while it waits for its turn. */
  sent?: number;
  fault?: string;
}

/** Outside any component, so that uploads go on, and their faults keep, while another tab is shown. */
const useLine = create<{ uploads: Upload[] }>(() => ({ uploads: [] }));
let last: Promise<unknown> = Promise.resolve();
let count = 0;

function edit(change: (uploads: Upload[]) => Upload[]): void {
  useLine.setState(({ uploads }) => ({ uploads: change(uploads) }));
}

function update(key: number, change: Partial<Upload>): void {
  edit((uploads) => uploads.map((upload) => (upload.key === key ? { ...upload, ...change } : upload)));
}

function dismiss(key: number): void {
  edit((uploads) => uploads.filter((upload) => upload.key !== key));
}

/** A base's files that are on their way, or were refused. They are sent one by one. */
export function useUploads(baseId: string) {
  const client = useTRPCClient();
  const refresh = useRefreshKnowledge();

  async function send(key: number, file: File) {
    const { name } = file;
    if (file.size > MAX_BYTES) throw new Error("It is larger than 20 MB. Split it into smaller files.");
    const onSent = (sent: number) => update(key, { sent });
    onSent(0);
    const data = await base64Of(file);
    await client.knowledgeBases.upload.mutate({ id: baseId, name, data }, { context: { onSent } });
    await refresh();
    dismiss(key);
  }

  function add(files: File[]): void {
    for (const file of files) {
      const upload = { key: ++count, baseId, name: file.name };
      edit((uploads) => [...uploads.filter(({ name, fault }) => !fault || name !== file.name), upload]);
      last = last
        .then(() => send(upload.key, file))
        .catch((error: unknown) => update(upload.key, { fault: messageOf(error) }));
    }
  }

  return { uploads: useLine().uploads.filter((upload) => upload.baseId === baseId), add, dismiss };
}

function base64Of(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).replace(/^[^,]*,?/, ""));
    reader.onerror = () =>
      reject(new Error("It can't be opened. If it is a folder, choose the files in it."));
    reader.readAsDataURL(file);
  });
}
