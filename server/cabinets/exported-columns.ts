function names([list = ""]: TemplateStringsArray): string[] {
  return list.split(/\s+/);
}

/** All that a cabinet's export holds, by table. A secret, or what opens or verifies one, is never listed here. */
export const exportedColumns: Record<string, string[]> = {
  api_keys: names`id cabinet_id user_id name scope last_used_at created_at`,
  audit_entries: names`id cabinet_id user_id actor via action subject_id subject_name detail created_at`,
  billing_accounts: names`cabinet_id customer_id paid status renews_at ends_at`,
  bots: names`cabinet_id pipeline_id receiver_id revision settled_for owner state`,
  canvas_members: names`cabinet_id pipeline_id user_id`,
  change_requests: names`id cabinet_id pipeline_id user_id text status steps proposal_id message
    created_at updated_at`,
  chat_answers: names`id cabinet_id run_id lane message text created_at`,
  credentials: names`id cabinet_id name origin use created_at updated_at`,
  endpoints: names`cabinet_id pipeline_id receiver_id kind config last_refusal`,
  held_messages: names`position cabinet_id pipeline_id delivery created_at`,
  invitations: names`id cabinet_id user_id email role expires_at used_at created_at`,
  journal: names`run_id cabinet_id seq entries`,
  knowledge_bases: names`id cabinet_id pipeline_id name created_at`,
  knowledge_files: names`id cabinet_id base_id name format bytes passages created_at`,
  knowledge_passages: names`cabinet_id file_id position heading page text`,
  knowledge_words: names`cabinet_id base_id file_id word postings`,
  live_references: names`cabinet_id pipeline_id kind target_id calls`,
  members: names`cabinet_id user_id role created_at`,
  memories: names`position cabinet_id run_id thread messages`,
  messages: names`id cabinet_id mirror_id position kind status data_type from_mirror_id from_run_id
    sender run_id failed earlier_run_ids waitpoint_id answers lane conversation created_at text answer`,
  mirrors: names`id cabinet_id pipeline_id latest in_draft live receiver_id waiting`,
  models: names`id cabinet_id name provider base_url model created_at updated_at`,
  pipelines: names`id cabinet_id name draft revision unpublished receiver_kinds published_id surface
    paused closed created_at updated_at`,
  prompts: names`id cabinet_id pipeline_id kind name text created_at updated_at`,
  proposals: names`id cabinet_id pipeline_id title description author via base base_digest base_revision
    document decision decided_by decided_at reason created_at`,
  routes: names`id cabinet_id from_id to_id created_at`,
  run_counts: names`cabinet_id grain start pipeline_id version_id receiver_kind mode status band runs ms`,
  runs: names`id cabinet_id pipeline_id version_id position status mode trigger receiver_id receiver_kind
    lane delivery parent_id waitpoint_id owner fence due created_at ended_at options error
    answer checkpoint input`,
  schedules: names`cabinet_id pipeline_id receiver_id cron timezone due_at`,
  secrets: names`cabinet_id pipeline_id place field lineage left_at`,
  support_grants: names`cabinet_id real_replays closed_canvases granted_by expires_at`,
  support_requests: names`cabinet_id user_id reason created_at`,
  uncounted_runs: names`run_id cabinet_id`,
  usage: names`cabinet_id month runs allowance`,
  version_ports: names`cabinet_id version_id port mirror_id`,
  versions: names`id cabinet_id pipeline_id number document frozen message author source revision digest
    created_at`,
  waitpoints: names`id cabinet_id run_id node_id kind status subject due_at completion created_at`,
};
