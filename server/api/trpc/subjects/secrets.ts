import { createCredential } from "@/server/secrets/create-credential";
import { getCredential } from "@/server/secrets/get-credential";
import { listCredentials } from "@/server/secrets/list-credentials";
import { removeCredential } from "@/server/secrets/remove-credential";
import { updateCredential } from "@/server/secrets/update-credential";
import { mutation, query } from "../procedures";

export const secretRouters = {
  credentials: {
    list: query(listCredentials),
    get: query(getCredential),
    create: mutation(createCredential),
    update: mutation(updateCredential),
    remove: mutation(removeCredential),
  },
};
