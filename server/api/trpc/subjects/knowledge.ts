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
import { mutation, query } from "../procedures";

export const knowledgeRouters = {
  knowledgeBases: {
    list: query(listBases),
    create: mutation(createBase),
    rename: mutation(renameBase),
    remove: mutation(removeBase),
    search: query(searchBase),
    files: query(listFiles),
    addText: mutation(addText),
    upload: mutation(uploadFile),
  },
  knowledgeFiles: { passages: query(listPassages), remove: mutation(removeFile) },
};
