import { and, eq } from "drizzle-orm";
import { z } from "zod";
import { transaction } from "@/db/client";
import { routes } from "@/db/schema/portals";
import { idSchema } from "@/server/access/schemas";
import { defineUseCase } from "@/server/access/use-case";
import { audit } from "@/server/cabinets/audit";
import { notFound } from "@/server/foundations/refusal";
import { nameOfRoute } from "./connect-route";
import { loadMirror, requireOpens } from "./load";

export const removeRoute = defineUseCase({
  summary: "Removes a route. The messages that it has brought stay, and can still be answered.",
  needs: "build",
  input: z.object({ id: idSchema }),
  output: z.object({ id: z.string() }),
  run: (actor, { id }) =>
    transaction(async (tx) => {
      const [route] = await tx
        .delete(routes)
        .where(and(eq(routes.cabinetId, actor.cabinetId), eq(routes.id, id)))
        .returning();
      if (!route) throw notFound("route");

      const from = await loadMirror(tx, actor, route.fromId);
      const to = await loadMirror(tx, actor, route.toId);
      // A closed canvas's members can always shut a way into it. Nobody else could draw that route again.
      if (to.closed) requireOpens(to, "remove a route into it");
      else requireOpens(from, "remove a route out of it");
      await audit(tx, actor, "route.delete", { id, name: nameOfRoute(from, to) });
      return { id };
    }),
});
