import type { z } from "zod";
import type { UseCase } from "@/server/access/use-case";

export type Method = "GET" | "POST" | "PUT" | "PATCH" | "DELETE";

export interface Route {
  method: Method;
  /** Under /api/v1. A segment such as `:id` gives the input field of that name. */
  path: string;
  useCase: UseCase;
  /** The body is a file, not JSON, and the use case gets it in this field, in base64. */
  bytes?: string;
}

export function route<Input extends z.ZodType, Output extends z.ZodType>(
  method: Method,
  path: string,
  useCase: UseCase<Input, Output>,
): Route {
  // A use case parses its own input, so it can safely be called with anything.
  return { method, path, useCase: useCase as UseCase };
}

export function pathFields(path: string): string[] {
  return path.split("/").flatMap((segment) => (segment.startsWith(":") ? [segment.slice(1)] : []));
}

/** The fields that a request's path gives, if it is this route's. */
export function matchPath(path: string, segments: string[]): Record<string, string> | undefined {
  const pattern = path.split("/").slice(1);
  if (pattern.length !== segments.length) return undefined;

  const fields: Record<string, string> = {};
  for (const [index, segment] of segments.entries()) {
    const expected = pattern[index];
    if (expected?.startsWith(":")) fields[expected.slice(1)] = segment;
    else if (expected !== segment) return undefined;
  }
  return fields;
}
