import { handleMcp } from "@/server/api/mcp/handle";

export { handleMcp as GET, handleMcp as POST, handleMcp as DELETE };
