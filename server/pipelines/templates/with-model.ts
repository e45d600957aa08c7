import { desc, eq } from "drizzle-orm";
import { db } from "@/db/client";
import { models } from "@/db/schema/agents";
import type { Actor } from "@/server/access/actor";
import { MODEL, needsModel, type Template } from "./template";

/** Gives a template's agents the cabinet's newest model. With none, they are left asking for one. */
export async function withModel(actor: Actor, template: Template): Promise<Template> {
  if (!needsModel(template)) return template;
  const [newest] = await db()
    .select({ id: models.id })
    .from(models)
    .where(eq(models.cabinetId, actor.cabinetId))
    .orderBy(desc(models.id))
    .limit(1);
  if (!newest) return template;

  const nodes = template.document.nodes.map((node) =>
    node.config?.model === MODEL ? { ...node, config: { ...node.config, model: newest.id } } : node,
  );
  return { ...template, document: { ...template.document, nodes } };
}
