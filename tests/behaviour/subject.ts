import type { Owner, TestCabinet } from "../support/cabinet";
import type { Runs } from "../support/runs";

/** A Portico on some engine, which the suite reaches only as its users and its operator can. */
export interface Subject {
  readonly url: string;
  readonly databaseUrl: string;
  /** In a cabinet that the tests share. */
  readonly runs: Runs;
  createCabinet(owner?: Partial<Owner>): Promise<TestCabinet>;
}
