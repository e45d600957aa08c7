import type { Contracts } from "@/server/graph/contract";
import type { PipelineDocument } from "@/server/graph/document";
import type { Problem } from "@/server/graph/problem";
import type { Draft, EditorStore, SaveState } from "../store";
import type { Backup } from "./backup";
import { hasWrites, sameButForSecrets, settleSecrets, withoutWrites } from "./secrets";

export type SaveAnswer =
  | { kind: "saved"; revision: number; savedSecrets: { node: string; field: string }[] }
  | { kind: "stale"; theirs: Draft }
  | { kind: "refused"; message: string; problems: Problem[] }
  | { kind: "unanswered" };

export interface AutosaveLinks {
  send(draft: Draft): Promise<SaveAnswer>;
  backup: Backup;
}

const DELAY_MS = 600;
const RETRY_MS = 3000;

/** Keeps the server's draft in step with the store's, one save at a time, and tells the store how that goes. */
export class Autosave {
  /** The store's document that is the same as the server's, if it has had one since the last answer. */
  private saved?: PipelineDocument;
  /** Sent with no answer yet. It goes again before anything newer, so that its fate is always learnt. */
  private unanswered?: PipelineDocument;
  private links?: AutosaveLinks;
  private running?: Promise<void>;
  private timer?: ReturnType<typeof setTimeout>;
  private watching = false;

  constructor(
    private readonly store: EditorStore,
    private readonly contracts: Contracts,
  ) {
    this.saved = store.getState().document;
  }

  /** Begins to watch the store, and takes up an edit that a closed tab left. Gives the way to stop. */
  start(links: AutosaveLinks): () => void {
    this.links = links;
    this.watching = true;
    const unsubscribe = this.store.subscribe((state, previous) => {
      if (state.document !== previous.document) this.edited();
    });
    if (!this.dirty) this.recover();
    return () => {
      unsubscribe();
      this.watching = false;
      this.saveNow();
    };
  }

  /** Resolves, with the draft's revision, once every edit so far is saved. Rejects, saying why, if it can't be. */
  async flush(): Promise<number> {
    await this.run();
    const { save, revision } = this.store.getState();
    if (save.kind === "saved") return revision;
    if (save.kind === "refused") throw new Error(save.message);
    if (save.kind === "conflict")
      throw new Error("The draft was changed elsewhere. First choose which to keep.");
    throw new Error("The draft isn't saved, as the server can't be reached. Try again once it can.");
  }

  /** The backup is written and the request begun before this returns, so a closing page may call it. */
  saveNow(): void {
    if (this.dirty) void this.run();
  }

  /** News of the server's draft. With no edit of our own at stake, a newer one is simply shown. */
  hear(draft: Draft): void {
    if (this.dirty || draft.revision <= this.store.getState().revision) return;
    this.saved = draft.document;
    this.store.getState().adopt(draft);
  }

  /** Ends a conflict. The draft that isn't kept is one undo away. */
  resolve(keep: "mine" | "theirs"): void {
    const { save, document: mine, past } = this.store.getState();
    if (save.kind !== "conflict") return;
    const { document: theirs, revision } = save.theirs;
    const [kept, other] = keep === "mine" ? [mine, theirs] : [theirs, mine];

    this.saved = theirs;
    this.store.setState({
      revision,
      document: kept,
      past: [...past, withoutWrites(other, this.contracts)],
      future: [],
      selected: [],
      save: { kind: "saving" },
    });
    void this.run();
  }

  get dirty(): boolean {
    return this.store.getState().document !== this.saved || this.unanswered !== undefined;
  }

  private tell(save: SaveState): void {
    this.store.setState({ save });
  }

  private edited(): void {
    if (this.store.getState().save.kind === "saved") {
      if (!this.dirty) return;
      this.tell({ kind: "saving" });
    }
    this.runIn(DELAY_MS);
  }

  private runIn(delay: number): void {
    clearTimeout(this.timer);
    if (this.watching) this.timer = setTimeout(() => void this.run(), delay);
  }

  private run(): Promise<void> {
    clearTimeout(this.timer);
    if (this.running) this.keep();
    this.running ??= this.saveAll().finally(() => (this.running = undefined));
    return this.running;
  }

  private async saveAll(): Promise<void> {
    if (!this.links) return;
    while (this.dirty) {
      const { document, revision, save } = this.store.getState();
      if (save.kind === "conflict") return this.keep();
      const repeated = this.unanswered !== undefined;
      const sent = (this.unanswered ??= document);
      this.keep();

      const answer = await this.links.send({ document: sent, revision });
      if (answer.kind === "unanswered") {
        this.tell({ kind: "offline" });
        return this.runIn(RETRY_MS);
      }
      this.unanswered = undefined;
      if (answer.kind === "saved") this.acknowledge(sent, answer);
      else if (answer.kind === "stale") this.reconcile(answer.theirs, sent, repeated);
      else if (sent === this.store.getState().document) return this.tell(answer);
    }
    this.links.backup.clear();
    this.tell({ kind: "saved" });
  }

  private acknowledge(
    sent: PipelineDocument,
    { revision, savedSecrets }: SaveAnswer & { kind: "saved" },
  ): void {
    const current = this.store.getState().document;
    const document = settleSecrets(current, sent, savedSecrets, this.contracts);
    this.saved = current === sent ? document : undefined;
    this.store.setState({ document, revision, save: { kind: "saving" } });
  }

  /** A stale revision is no conflict when the newer draft is our own save, whose answer was lost. */
  private reconcile(theirs: Draft, sent: PipelineDocument, repeated: boolean): void {
    const harmless = repeated || !hasWrites(sent, this.contracts);
    if (harmless && sameButForSecrets(theirs.document, sent, this.contracts)) {
      this.saved = theirs.document;
      this.store.setState({ revision: theirs.revision });
    } else {
      this.saved = undefined;
      this.tell({ kind: "conflict", theirs });
    }
  }

  private keep(): void {
    const { document, revision } = this.store.getState();
    const safe = (each: PipelineDocument) => withoutWrites(each, this.contracts);
    const unanswered = this.unanswered === document ? undefined : this.unanswered;
    this.links?.backup.write({
      document: safe(document),
      revision,
      unanswered: unanswered && safe(unanswered),
    });
  }

  private recover(): void {
    const left = this.links?.backup.take();
    const { document, revision, edit } = this.store.getState();
    if (!left || sameButForSecrets(left.document, document, this.contracts)) return;

    // Saved on its own revision, it meets whatever came since as any stale tab's edit would.
    const followsOwnSave = left.unanswered && sameButForSecrets(left.unanswered, document, this.contracts);
    this.store.setState({ revision: followsOwnSave ? revision : left.revision });
    edit({ document: left.document });
    void this.run();
  }
}
