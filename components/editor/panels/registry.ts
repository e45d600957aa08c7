import { IconListCheck, IconPlus, type Icon } from "@tabler/icons-react";
import type { ComponentType } from "react";
import { CataloguePanel } from "./catalogue-panel";
import { ProblemCount, ProblemsPanel } from "./problems-panel";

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
  { id: "problems", title: "Problems", icon: IconListCheck, Content: ProblemsPanel, Badge: ProblemCount },
];
