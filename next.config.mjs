/** @type {import("next").NextConfig} */
const config = {
  poweredByHeader: false,
  agentRules: false,
  devIndicators: false,
  images: { unoptimized: true },
  // Types are checked by `npm run typecheck`, not on the way to every start.
  typescript: { ignoreBuildErrors: true },
  turbopack: { root: import.meta.dirname },
  experimental: {
    optimizePackageImports: ["@mantine/core", "@mantine/hooks"],
    turbopackSourceMaps: process.env.NODE_ENV === "development",
    // A page is loaded when it is first asked for, which keeps the start quick and an idle server small.
    preloadEntriesOnStart: false,
  },
};

export default config;
