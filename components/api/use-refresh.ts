"use client";

import { useRouter } from "next/navigation";
import { notifyDone } from "@/components/ui/notify";

/** For a page whose data comes from the server: options for a mutation that reload it, and say what was done. */
export function useRefresh() {
  const router = useRouter();
  return (done?: string) => ({
    onSuccess() {
      if (done) notifyDone(done);
      router.refresh();
    },
  });
}
