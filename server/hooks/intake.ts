/**
 * Lets each cabinet's calls begin a few at a time, in the order they came, so that a flood can't make one turn of
 * the event loop long. Everybody else's call needs several turns, and Node accepts one connection in each.
 */
const CALLS_IN_A_TURN = 64;

/** More connections may be waiting behind a new one, and nothing can be refused before it is accepted. */
const CALLS_WHILE_CONNECTING = 2;

/** Parsing this much takes about as long as the rest of a call. */
const BYTES_PER_CALL = 8192;

/** After a large body, the time that others get for their round trips to the database. */
const REST_MS = 10;

interface Line {
  /** What the cabinet may still begin in this turn. */
  left: number;
  waiting: { cost: number; begin(): void }[];
  connectionsSeen: number;
}

const lines = new Map<string, Line>();
let connections = 0;

export function noteConnection(): void {
  connections++;
}

/** Gives nothing when the call may begin at once. */
export function awaitIntake(cabinetId: string, bodyBytes: number): Promise<void> | undefined {
  const cost = 1 + bodyBytes / BYTES_PER_CALL;
  const line = lines.get(cabinetId) ?? openLine(cabinetId);
  if (line.left <= 0 || line.waiting.length > 0)
    return new Promise((begin) => line.waiting.push({ cost, begin }));
  line.left -= cost;
  return undefined;
}

function openLine(cabinetId: string): Line {
  const line = { left: CALLS_IN_A_TURN, waiting: [], connectionsSeen: connections };
  lines.set(cabinetId, line);
  setImmediate(endTurn, cabinetId, line);
  return line;
}

function endTurn(cabinetId: string, line: Line): void {
  if (line.left < -CALLS_IN_A_TURN) setTimeout(nextTurn, REST_MS, cabinetId, line);
  else nextTurn(cabinetId, line);
}

function nextTurn(cabinetId: string, line: Line): void {
  if (line.waiting.length === 0) return void lines.delete(cabinetId);
  line.left = line.connectionsSeen === connections ? CALLS_IN_A_TURN : CALLS_WHILE_CONNECTING;
  line.connectionsSeen = connections;
  for (let call; line.left > 0 && (call = line.waiting.shift());) {
    line.left -= call.cost;
    call.begin();
  }
  setImmediate(endTurn, cabinetId, line);
}
