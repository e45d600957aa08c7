import { addText } from "@/server/knowledge/add-text";
import { createBase } from "@/server/knowledge/create";
import { listBases } from "@/server/knowledge/list";
import { listFiles } from "@/server/knowledge/list-files";
import { listPassages } from "@/server/knowledge/list-passages";
import { removeBase } from "@/server/knowledge/remove";
import { removeFile } from "@/server/knowledge/remove-file";
import { renameBase } from "@/server/knowledge/rename";
import { searchBase } from "@/server/knowledge/search";
import { uploadFile } from "@/server/knowledge/upload-file";
import { route, type Route } from "../route";

export const knowledgeRoutes: Route[] = [
  route("GET", "/pipelines/:pipelineId/knowledge-bases", listBases),
  route("POST", "/pipelines/:pipelineId/knowledge-bases", createBase),
  route("PATCH", "/knowledge-bases/:id", renameBase),
  route("DELETE", "/knowledge-bases/:id", removeBase),
  route("GET", "/knowledge-bases/:id/search", searchBase),
  route("GET", "/knowledge-bases/:id/files", listFiles),
  route("POST", "/knowledge-bases/:id/files", addText),
  { ...route("PUT", "/knowledge-bases/:id/files/:name", uploadFile), bytes: "data" },
  route("GET", "/knowledge-files/:id/passages", listPassages),
  route("DELETE", "/knowledge-files/:id", removeFile),
];
