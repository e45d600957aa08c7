"use client";

import { usePathname, useRouter } from "next/navigation";
import { useEffect, useRef } from "react";
import { refusalOf, useTRPCClient } from "@/components/api/trpc";
import { useCabinet } from "./cabinet-context";

/** Next keeps a layout from page to page. This renders it again when the role, the plan or the access has changed. */
export function useFollowAccess(): void {
  const { role, plan } = useCabinet().cabinet;
  const client = useTRPCClient();
  const router = useRouter();
  const pathname = usePathname();
  const checkedAt = useRef(pathname);

  useEffect(() => {
    if (checkedAt.current === pathname) return;
    checkedAt.current = pathname;
    client.cabinet.get.query().then(
      (now) => (now.role !== role || now.plan.name !== plan.name) && router.refresh(),
      (error) => refusalOf(error) && router.refresh(),
    );
  }, [pathname, client, router, role, plan.name]);
}
