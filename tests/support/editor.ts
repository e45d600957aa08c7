import { expect, type Locator, type Page } from "@playwright/test";
import type { RestClient } from "./rest";

/** The editor as a person uses it. Nodes are named by their titles: "Start", "Set", "Respond 2". */
export class EditorPage {
  readonly canvas: Locator;
  readonly cards: Locator;
  readonly inspector: Locator;
  readonly saveState: Locator;

  constructor(readonly page: Page) {
    this.canvas = page.getByRole("application", { name: "Pipeline canvas" });
    this.cards = this.canvas.locator("[data-card]");
    this.inspector = page.getByRole("complementary", { name: "Inspector" });
    this.saveState = page.getByRole("status", { name: "Draft" });
  }

  static async open(page: Page, id: string): Promise<EditorPage> {
    await page.goto(`/pipelines/${id}`);
    const editor = new EditorPage(page);
    await expect(editor.cards.first()).toBeVisible();
    return editor;
  }

  /** Makes a pipeline over REST, and opens it. */
  static async create(page: Page, api: RestClient, document?: object, name = "Orders") {
    const { id }: { id: string } = await api.post("/pipelines", { name, document });
    return { id, editor: await EditorPage.open(page, id) };
  }

  card(title: string): Locator {
    return this.cards.filter({ has: this.page.locator("[data-title]").getByText(title, { exact: true }) });
  }

  /** Opens the node in the inspector, or with Shift adds it to the selection. */
  async select(title: string, options: { modifiers?: "Shift"[]; button?: "right" } = {}): Promise<void> {
    await this.card(title).locator("[data-title]").click(options);
  }

  /** Presses a free output's "+", and picks a type by its title. The new node is then selected. */
  async add(type: string, place: { after: string; output?: string }): Promise<void> {
    const where = place.output ? `at ${place.output} of ${place.after}` : `after ${place.after}`;
    await this.canvas.getByRole("button", { name: `Add a node ${where}`, exact: true }).click();
    await this.pick(type);
  }

  /** Chooses from the open search list. */
  async pick(title: string): Promise<void> {
    await expect(this.page.getByRole("dialog").getByRole("combobox")).toBeFocused();
    await this.page.keyboard.type(title);
    await this.page.keyboard.press("Enter");
  }

  async menu(title: string, item: string): Promise<void> {
    await this.select(title, { button: "right" });
    await this.page.getByRole("menuitem", { name: item, exact: true }).click();
  }

  /** Presses keys with the focus on the canvas. */
  async press(...keys: string[]): Promise<void> {
    await this.canvas.focus();
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /** A text or expression field of the inspector; `item` is a list's item, such as "Route 1". */
  field(label: string, item?: string): Locator {
    const scope = item ? this.inspector.getByRole("group", { name: item, exact: true }) : this.inspector;
    return scope.getByRole("textbox", { name: label, exact: true });
  }

  /** Drags from the middle of one thing to the middle of another. Without `drop`, the button stays down. */
  async drag(from: Locator, to: Locator | { x: number; y: number }, drop = true): Promise<void> {
    const start = await middleOf(from);
    const end = "x" in to ? to : await middleOf(to);
    await this.page.mouse.move(start.x, start.y);
    await this.page.mouse.down();
    await this.page.mouse.move(end.x, end.y, { steps: 4 });
    if (drop) await this.page.mouse.up();
  }

  output(title: string, name = "next"): Locator {
    return this.card(title).locator(`[data-grip][data-port="${name}"]`);
  }

  /** Each link on the canvas, sorted: "Start → Set", "Router:large → Respond". */
  links(): Promise<string[]> {
    return this.canvas.evaluate((canvas) => {
      const titleOf = (id?: string) => canvas.querySelector(`[data-card="${id}"] [data-title]`)?.textContent;
      return [...canvas.querySelectorAll<SVGElement>("[data-to]")]
        .map(({ dataset: { from, output, to } }) => {
          return `${titleOf(from)}${output === "next" ? "" : `:${output}`} → ${titleOf(to)}`;
        })
        .sort();
    });
  }

  async expectLinks(...links: string[]): Promise<void> {
    await expect.poll(() => this.links()).toEqual(links.toSorted());
  }

  async saved(): Promise<void> {
    await expect(this.saveState).toHaveText("Saved");
  }

  /** Publishes the draft, and gives its webhook's URL, or "" if it has none. */
  async publish(message = "First version"): Promise<string> {
    await this.page.getByRole("button", { name: "Publish", exact: true }).click();
    const dialog = this.page.getByRole("dialog", { name: /^Publish/ });
    await dialog.getByRole("textbox", { name: "Message" }).fill(message);
    await dialog.getByRole("button", { name: /^Publish version/ }).click();
    await expect(dialog.getByText(/^Version \d+ is published/)).toBeVisible();

    const [address] = await dialog.getByRole("textbox", { name: /^Webhook URL/ }).all();
    const url = (await address?.inputValue()) ?? "";
    await dialog.getByRole("button", { name: "Done" }).click();
    await expect(dialog).toBeHidden();
    return url;
  }
}

export async function middleOf(locator: Locator): Promise<{ x: number; y: number }> {
  // This waits for it to stand still, as cards and the view glide to their places.
  await (await locator.elementHandle()).waitForElementState("stable");
  const box = await locator.boundingBox();
  if (!box) throw new Error(`${locator} isn't on the page.`);
  return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}
