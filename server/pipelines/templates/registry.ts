import type { Template } from "./template";

export const templates: Template[] = [];
