import { unescape } from "node:querystring";
import { isCredential } from "@/server/http/mask";
import { StepFailure } from "../failure";
import type { Credential, HttpRequest, World } from "../ports";
import type { HttpCallConfig } from "./fields";
import type { PlainRequest } from "./request";

/** A shorter value may well be no secret, and scrubbing it would spoil the response. */
const SHORTEST_TYPED_SECRET = 8;

/** Adds the node's secret or its credential, if that belongs to where the request is going. */
export async function authenticate(
  plain: PlainRequest,
  config: HttpCallConfig,
  world: World,
): Promise<HttpRequest> {
  const id = config.secret_url ?? config.credential;
  const saved = id ? await savedCredential(id, plain.url, world) : undefined;
  const request = { ...plain, url: plain.url ?? secretUrl(saved) };
  concealTyped(request, world);

  const credential = saved ?? (await ownCredential(config, request.url.origin, world));
  if (credential) apply(credential, request, world);
  const { username, password } = request.url;
  if (username || password)
    request.headers.authorization ??= basic(unescape(username), unescape(password), world);
  return request;
}

async function savedCredential(id: string, url: URL | undefined, world: World): Promise<Credential> {
  const credential = await world.credential(id);
  if (!credential) {
    throw new StepFailure(
      "missing_credential",
      "This node's credential was deleted. Choose another, and publish.",
    );
  }
  if (url && url.origin !== credential.origin) {
    throw new StepFailure(
      "wrong_origin",
      `The credential "${credential.name}" is for ${credential.origin}, so it isn't sent to ${url.origin}. Change the URL, or choose another credential.`,
    );
  }
  return credential;
}

function secretUrl(credential: Credential | undefined): URL {
  if (credential?.kind === "url") return new URL(credential.secret);
  throw new StepFailure(
    "wrong_credential",
    "The chosen credential isn't a secret URL. Choose one that is, or send to a URL with this one.",
  );
}

async function ownCredential(
  config: HttpCallConfig,
  origin: string,
  world: World,
): Promise<Credential | undefined> {
  const { auth: kind = "none", username = "", header_name: parameter = "" } = config;
  if (kind === "none") return undefined;

  const name = kind === "basic" ? "password" : "token";
  const secret = await world.secret(config[name], origin);
  if (secret === undefined) {
    throw new StepFailure(
      "missing_secret",
      `No ${name} is saved for ${origin}. A secret goes only to the origin that it was typed for: type it in this node.`,
    );
  }
  if (kind === "basic") return { name, origin, kind, username, secret };
  // A pasted token often ends in a line break.
  world.conceal(secret.trim());
  return { name, origin, kind, parameter, secret: secret.trim() };
}

function apply(credential: Credential, request: HttpRequest, world: World): void {
  const { secret } = credential;
  switch (credential.kind) {
    case "bearer":
      request.headers.authorization = `Bearer ${secret}`;
      return;
    case "basic":
      request.headers.authorization = basic(credential.username, secret, world);
      return;
    case "header":
      request.headers[credential.parameter.toLowerCase()] = secret;
      return;
    case "query": {
      // Appended as text: searchParams would spell the builder's own parameters anew.
      const pair = `${encodeURIComponent(credential.parameter)}=${encodeURIComponent(secret)}`;
      request.url.search += request.url.search ? `&${pair}` : pair;
      return;
    }
    case "url":
      request.url = new URL(secret);
      for (const part of secretPartsOf(request.url)) world.conceal(part);
  }
}

function basic(username: string, password: string, world: World): string {
  const pair = Buffer.from(`${username}:${password}`).toString("base64");
  world.conceal(pair);
  world.conceal(password || username);
  return `Basic ${pair}`;
}

/** A remote that echoes a secret URL seldom echoes it whole. */
export function secretPartsOf({ pathname, search, searchParams }: URL): string[] {
  const segments = pathname.split("/").flatMap((segment) => [segment, unescape(segment)]);
  const pieces = [...segments, ...searchParams.values()];
  // Words such as "webhooks" are in every such URL; the secret is in the pieces that aren't words.
  const secretPieces = pieces.filter((piece) => !/^[a-z]{0,15}$/.test(piece));
  return [pathname + search, pathname, ...secretPieces].filter(
    (part) => part.length >= SHORTEST_TYPED_SECRET,
  );
}

/** A credential that was typed into a plain header or the query is scrubbed from the response like a secret. */
function concealTyped({ url, headers }: HttpRequest, world: World): void {
  const named = url.search ? [...Object.entries(headers), ...url.searchParams] : Object.entries(headers);
  for (const [name, value] of named) {
    if (!isCredential(name)) continue;
    const secret = value.replace(/^\w+ +/, "");
    if (secret.length >= SHORTEST_TYPED_SECRET) world.conceal(secret);
  }
}
