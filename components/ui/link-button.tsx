"use client";

import { Button, type ButtonProps } from "@mantine/core";
import Link from "next/link";

/** A server component can't pass `component={Link}` to Mantine, so it uses this. */
export function LinkButton(props: ButtonProps & { href: string }) {
  return <Button component={Link} {...props} />;
}
