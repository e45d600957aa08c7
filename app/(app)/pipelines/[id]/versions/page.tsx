import { Versions } from "@/components/versions/versions";

export default function VersionsPage() {
  return <Versions />;
}
