export { handleTrpc as POST } from "@/server/api/trpc/handle";
