import { randomUUID } from "node:crypto";
import Stripe from "stripe";
import { type RemoteReply, type RemoteRequest, startRemote } from "./remote";

const SECRET_KEY = "sk_test_loopback";
const WEBHOOK_SECRET = "whsec_loopback";
const PRICE = {
  id: "price_pro",
  currency: "usd",
  unit_amount: 2900,
  recurring: { interval: "month", interval_count: 1 },
};

export interface Subscription {
  id: string;
  customer: string;
  status: string;
  cancel_at: number | null;
  cancel_at_period_end: boolean;
  items: { data: { current_period_end: number }[] };
}

export interface StripeEvent {
  id: string;
  type: string;
  data: { object: object };
}

interface Checkout {
  id: string;
  customer: string;
  status: "open" | "complete" | "expired";
  url: string;
  form: URLSearchParams;
}

const newId = (prefix: string) => `${prefix}_${randomUUID().replaceAll("-", "")}`;
const inHours = (hours: number) => Math.floor(Date.now() / 1000) + hours * 3600;
const list = (data: object[]): RemoteReply => ({ body: { object: "list", data, has_more: false } });

function refuse(message: string, status = 400, code?: string): RemoteReply {
  return { status, body: { error: { type: "invalid_request_error", message, code } } };
}

function pageWith(button: string): RemoteReply {
  const body = `<!doctype html><title>Stripe stand-in</title><form method="post"><button>${button}</button></form>`;
  return { headers: { "content-type": "text/html" }, body };
}

export function signStripeEvent(payload: string, { secret = WEBHOOK_SECRET, timestamp = inHours(0) } = {}) {
  return Stripe.webhooks.generateTestHeaderString({ payload, secret, timestamp });
}

/** Stripe's API and its two hosted pages, with state. Events wait in `events`; the pages also send them to `webhookUrl`. */
export class StripeStandIn {
  readonly events: StripeEvent[] = [];
  readonly checkouts: Checkout[] = [];
  readonly subscriptions: Subscription[] = [];
  webhookUrl = "";
  /** Called with each answer of the API once it is decided, and may hold it back or replace it. */
  intercept: (reply: RemoteReply) => RemoteReply | Promise<RemoteReply> = (reply) => reply;
  /** Clearing it is what a change from a test key to a live one does. */
  readonly customers = new Map<string, { id: string; deleted?: true }>();
  private url = "";

  /** Gives the settings that point Portico at it. */
  async start() {
    const remote = await startRemote((request) =>
      request.path.startsWith("/v1/") ? this.intercept(this.api(request)) : this.page(request),
    );
    this.url = remote.url;
    const settings = {
      PORTICO_STRIPE_URL: remote.url,
      STRIPE_SECRET_KEY: SECRET_KEY,
      STRIPE_WEBHOOK_SECRET: WEBHOOK_SECRET,
      STRIPE_PRICE_ID: PRICE.id,
    };
    return { settings, close: remote.close };
  }

  /** What the customer does on the Checkout page at that URL. */
  pay(url: string, status = "active"): Subscription {
    const checkout = this.checkouts.find((one) => one.url === url);
    if (checkout?.status !== "open") throw new Error("This Checkout session isn't open.");
    checkout.status = "complete";
    const subscription: Subscription = {
      id: newId("sub"),
      customer: checkout.customer,
      status: checkout.form.has("subscription_data[trial_end]") ? "trialing" : status,
      cancel_at: null,
      cancel_at_period_end: false,
      items: { data: [{ current_period_end: inHours(30 * 24) }] },
    };
    this.subscriptions.unshift(subscription);
    this.emit("customer.subscription.created", subscription);
    this.emit("checkout.session.completed", { id: checkout.id, customer: checkout.customer });
    return subscription;
  }

  change(subscription: Subscription, changes: Partial<Subscription>): void {
    const { status, customer } = Object.assign(subscription, changes);
    this.emit(`customer.subscription.${status === "canceled" ? "deleted" : "updated"}`, subscription);
    if (changes.status === "active") this.emit("invoice.paid", { id: newId("in"), customer });
    if (changes.status === "past_due") this.emit("invoice.payment_failed", { id: newId("in"), customer });
  }

  /** As in the dashboard. */
  deleteCustomerOf(subscription: Subscription): void {
    this.customers.set(subscription.customer, { id: subscription.customer, deleted: true });
    this.change(subscription, { status: "canceled" });
  }

  private emit(type: string, object: object): void {
    this.events.push({ id: newId("evt"), type, data: { object: structuredClone(object) } });
  }

  private async sendEvents(): Promise<void> {
    for (const event of this.events.splice(0)) {
      const body = JSON.stringify(event);
      const headers = { "content-type": "application/json", "stripe-signature": signStripeEvent(body) };
      const response = await fetch(this.webhookUrl, { method: "POST", headers, body });
      if (!response.ok) throw new Error(`${event.type} got ${response.status}: ${await response.text()}`);
    }
  }

  private async page({ method, path }: RemoteRequest): Promise<RemoteReply> {
    const { pathname, searchParams, href } = new URL(path, this.url);
    const checkout = this.checkouts.find(({ url }) => url === href);
    if (!checkout && pathname !== "/portal") return { status: 404 };
    if (method === "GET") return pageWith(checkout ? "Subscribe" : "Cancel the subscription");

    const live = this.subscriptions.find(({ customer }) => customer === searchParams.get("customer"));
    if (checkout) this.pay(href);
    else if (live) this.change(live, { status: "canceled" });
    await this.sendEvents();
    const location = checkout?.form.get("success_url") ?? searchParams.get("return_url") ?? "";
    return { status: 303, headers: { location } };
  }

  private api({ method, path, headers, text }: RemoteRequest): RemoteReply {
    if (headers.authorization !== `Bearer ${SECRET_KEY}`) return refuse("Invalid API key.", 401);
    const { pathname, searchParams } = new URL(path, this.url);
    const form = method === "POST" ? new URLSearchParams(text) : searchParams;
    const customer = form.get("customer") ?? "";
    if (customer && (this.customers.get(customer) ?? { deleted: true }).deleted)
      return refuse("No such customer.", 400, "resource_missing");

    const id = /\/((?:cs|cus|sub)_\w+)/.exec(pathname)?.[1];
    const status = form.get("status");
    switch (`${method} ${id ? pathname.replace(id, "ID") : pathname}`) {
      case `GET /v1/prices/${PRICE.id}`:
        return { body: PRICE };
      case "POST /v1/customers": {
        const made = { id: newId("cus") };
        this.customers.set(made.id, made);
        return { body: made };
      }
      case "GET /v1/customers/ID": {
        const body = this.customers.get(id ?? "");
        return body ? { body } : refuse("No such customer.", 404, "resource_missing");
      }
      case "POST /v1/checkout/sessions":
        return this.openCheckout(customer, form);
      case "GET /v1/checkout/sessions":
        return list(this.checkouts.filter((one) => one.customer === customer && one.status === status));
      case "POST /v1/checkout/sessions/ID/expire": {
        const checkout = this.checkouts.find((one) => one.id === id && one.status === "open");
        return checkout ? { body: Object.assign(checkout, { status: "expired" }) } : refuse("It isn't open.");
      }
      case "POST /v1/billing_portal/sessions":
        return customer ? { body: { url: `${this.url}/portal?${form}` } } : refuse("Missing customer.");
      case "GET /v1/subscriptions": {
        const own = this.subscriptions.filter((one) => one.customer === customer);
        return list(structuredClone(own.filter((one) => status === "all" || one.status !== "canceled")));
      }
      case "DELETE /v1/subscriptions/ID": {
        const subscription = this.subscriptions.find((one) => one.id === id && one.status !== "canceled");
        if (!subscription) return refuse("No such subscription.", 404);
        this.change(subscription, { status: "canceled" });
        return { body: subscription };
      }
      default:
        return refuse("Unrecognized request URL.", 404);
    }
  }

  private openCheckout(customer: string, form: URLSearchParams): RemoteReply {
    if (form.get("mode") !== "subscription") return refuse("A recurring price needs subscription mode.");
    if (form.get("line_items[0][price]") !== PRICE.id) return refuse("No such price.");
    if (!form.has("line_items[0][quantity]") || !form.has("success_url")) return refuse("Missing parameter.");
    const trialEnd = form.get("subscription_data[trial_end]");
    if (trialEnd && Number(trialEnd) < inHours(48))
      return refuse("trial_end must be at least 48 hours away.");

    const id = newId("cs");
    const checkout: Checkout = { id, customer, status: "open", url: `${this.url}/pay/${id}`, form };
    this.checkouts.push(checkout);
    return { body: { id, url: checkout.url } };
  }
}
