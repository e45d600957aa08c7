import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { RestClient } from "./rest";

/** The PDF and DOCX files there were saved by LibreOffice Writer, the handbooks from handbook.html. */
export function fixturePath(name: string): string {
  return join(import.meta.dirname, "../fixtures/knowledge", name);
}

/** A new pipeline with an empty knowledge base. */
export async function createBase(api: RestClient) {
  const { id: pipelineId }: { id: string } = await api.post("/pipelines", { name: "Support" });
  const { id }: { id: string } = await api.post(`/pipelines/${pipelineId}/knowledge-bases`, { name: "Help" });
  return { pipelineId, ...baseOf(api, id) };
}

export function baseOf(api: RestClient, id: string) {
  const path = `/knowledge-bases/${id}`;
  return {
    id,
    path,
    upload: (name: string, bytes: Uint8Array = readFileSync(fixturePath(name))) =>
      api.request("PUT", `${path}/files/${encodeURIComponent(name)}`, bytes),
    addText: (name: string, text: string) => api.post(`${path}/files`, { name, text }),
    search: (question: string) => api.get(`${path}/search?${new URLSearchParams({ question })}`),
  };
}
