export function describeGrant(grant: { realReplays: boolean; closedCanvases: boolean }): string {
  const replays = grant.realReplays ? "Real replays are allowed" : "Replays are simulated";
  return `${replays}, and closed canvases are ${grant.closedCanvases ? "included" : "hidden"}`;
}
