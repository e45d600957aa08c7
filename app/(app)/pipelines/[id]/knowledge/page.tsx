import { Knowledge } from "@/components/knowledge/knowledge";

export default function KnowledgePage() {
  return <Knowledge />;
}
