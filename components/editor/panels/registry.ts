import {
  IconListCheck,
  IconMessageCircle,
  IconPlayerPlay,
  IconPlus,
  IconSparkles,
  IconTargetArrow,
  type Icon,
} from "@tabler/icons-react";
import type { ComponentType } from "react";
import { ASK_PANEL, AskPanel } from "@/components/proposals/ask-panel";
import { TEST_PANEL } from "@/components/runs/test/test-store";
import { deferred } from "../deferred";
import { CataloguePanel } from "./catalogue-panel";
import { ProblemCount, ProblemsPanel } from "./problems-panel";

const MissionsPanel = deferred(
  async () => (await import("@/components/agents/missions-panel")).MissionsPanel,
);
const TestPanel = deferred(async () => (await import("@/components/runs/test/test-panel")).TestPanel);
const ChatPanel = deferred(async () => (await import("../chat/chat-panel")).ChatPanel);

export const CHAT_PANEL = "chat";

export interface Panel {
  id: string;
  /** On its toolbar button, and above it. */
  title: string;
  icon: Icon;
  /** It fills a column beside the canvas, and finds the pipeline with `useSession`. */
  Content: ComponentType;
  /** Shown on its button. */
  Badge?: ComponentType;
  /** It is of no use to a viewer. */
  edits?: boolean;
  width?: number;
}

/** Each gets a button in the toolbar. */
export const panels: Panel[] = [
  { id: "catalogue", title: "Add a node", icon: IconPlus, Content: CataloguePanel, edits: true },
  { id: "missions", title: "Missions", icon: IconTargetArrow, Content: MissionsPanel },
  { id: "problems", title: "Problems", icon: IconListCheck, Content: ProblemsPanel, Badge: ProblemCount },
  { id: TEST_PANEL, title: "Run test", icon: IconPlayerPlay, Content: TestPanel, edits: true, width: 400 },
  { id: CHAT_PANEL, title: "Chat", icon: IconMessageCircle, Content: ChatPanel, edits: true, width: 360 },
  {
    id: ASK_PANEL,
    title: "Ask for a change",
    icon: IconSparkles,
    Content: AskPanel,
    edits: true,
    width: 360,
  },
];
