import { throttle } from "@/server/access/throttle";
import { THIS_MACHINE } from "@/server/access/visitor";
import type { Rate } from "@/server/foundations/rate-limit";

const onePer = (seconds: number, burst: number): Rate => ({ perSecond: 1 / seconds, burst });

/** The operator's own scripts make many accounts from one address. */
function clientRate(client: string, rate: Rate): Rate {
  return client === THIS_MACHINE ? onePer(1, 10 * rate.burst) : rate;
}

export function limitSignUp(client: string): void {
  throttle("sign-ups from this address", client, clientRate(client, onePer(180, 20)));
}

/**
 * Only failures count, but the count is taken before the check, so that guesses sent at once are limited too.
 * The tightest limit is for one account from one address, so a stranger's guesses don't lock its owner out.
 */
export async function limitGuesses(
  client: string,
  email: string,
  check: () => Promise<boolean>,
): Promise<boolean> {
  const taken: (() => void)[] = [];
  let guessedWrong = false;
  try {
    taken.push(throttle("wrong passwords", `${client} ${email}`, onePer(60, 10)));
    taken.push(throttle("wrong passwords from this address", client, clientRate(client, onePer(10, 50))));
    taken.push(throttle("wrong passwords for this account", email, onePer(10, 100)));
    guessedWrong = !(await check());
    return !guessedWrong;
  } finally {
    if (!guessedWrong) for (const giveBack of taken) giveBack();
  }
}

export function limitResetRequests(client: string): void {
  throttle("password resets from this address", client, clientRate(client, onePer(60, 10)));
}

export function limitMailTo(email: string): void {
  throttle("messages to this email address", email, onePer(600, 5));
}

export function limitInvitations(userId: string): void {
  throttle("invitations by mail", userId, onePer(60, 50));
}
