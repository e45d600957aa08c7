import { expect, type FrameLocator, type Locator, type Page } from "@playwright/test";

/** A conversation on the screen: the public page, a frame that holds it, or the Chat panel. */
export class ChatView {
  readonly log: Locator;
  /** The texts of the whole answers, a greeting included. */
  readonly answers: Locator;
  readonly questions: Locator;
  /** The answer that is being written. */
  readonly writing: Locator;
  readonly typing: Locator;

  constructor(readonly root: Page | FrameLocator | Locator) {
    this.log = root.getByRole("log", { name: "Conversation" });
    this.answers = this.log.locator('[data-from="agent"]:not([data-state]) [data-text]');
    this.questions = this.log.locator('[data-from="visitor"] [data-text]');
    this.writing = this.log.locator('[data-state="writing"] [data-text]');
    this.typing = this.log.getByRole("img", { name: "Typing" });
  }

  async send(text: string): Promise<void> {
    const field = this.root.getByRole("textbox", { name: "Message" });
    // The public page is shown a moment before its script has taken it over.
    await expect(async () => {
      await field.fill("");
      await field.fill(text);
      await expect(this.root.getByRole("button", { name: "Send", exact: true })).toBeEnabled({
        timeout: 1000,
      });
    }).toPass();
    await field.press("Enter");
  }

  /** Sends a message, and waits until this is the last answer. */
  async ask(text: string, answer: string | RegExp): Promise<void> {
    await this.send(text);
    await expect(this.answers.last()).toHaveText(answer);
  }
}

export class ChatPanel extends ChatView {
  /** Opens it from the editor's toolbar. */
  static async open(page: Page): Promise<ChatPanel> {
    await page.getByRole("group", { name: "Panels" }).getByRole("button", { name: "Chat" }).click();
    return new ChatPanel(page.getByRole("complementary", { name: "Chat" }));
  }

  async choose(choice: "Draft" | "Published" | "Real" | "Simulation"): Promise<void> {
    await this.root.getByRole("radiogroup").getByText(choice, { exact: true }).click();
  }

  async startOver(): Promise<void> {
    await this.root.getByRole("button", { name: "New conversation" }).click();
  }

  /** Goes to the trace of the last answer. */
  async openTrace(): Promise<void> {
    await this.log.getByRole("link", { name: "Trace", exact: true }).last().click();
  }
}
