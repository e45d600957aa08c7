CREATE TABLE "account_links" (
	"token_hash" text COLLATE "C" PRIMARY KEY NOT NULL,
	"user_id" text COLLATE "C" NOT NULL,
	"purpose" text NOT NULL,
	"expires_at" timestamp (3) with time zone NOT NULL,
	"used_at" timestamp (3) with time zone
);
--> statement-breakpoint
CREATE TABLE "identities" (
	"provider" text NOT NULL,
	"subject" text NOT NULL,
	"user_id" text COLLATE "C" NOT NULL,
	CONSTRAINT "identities_provider_subject_pk" PRIMARY KEY("provider","subject")
);
--> statement-breakpoint
CREATE TABLE "sessions" (
	"id" text COLLATE "C" PRIMARY KEY NOT NULL,
	"user_id" text COLLATE "C" NOT NULL,
	"open_cabinet_id" text COLLATE "C",
	"expires_at" timestamp (3) with time zone NOT NULL,
	"created_at" timestamp (3) with time zone DEFAULT now() NOT NULL
);
--> statement-breakpoint
CREATE TABLE "memories" (
	"position" bigserial PRIMARY KEY NOT NULL,
	"cabinet_id" text COLLATE "C" NOT NULL,
	"run_id" text COLLATE "C" NOT NULL,
	"thread" text COLLATE "C" NOT NULL,
	"messages" text NOT NULL
);
--> statement-breakpoint
CREATE TABLE "models" (
	"id" text COLLATE "C" PRIMARY KEY NOT NULL,
	"cabinet_id" text COLLATE "C" NOT NULL,
	"name" text NOT NULL,
	"provider" text NOT NULL,
	"base_url" text NOT NULL,
	"model" text NOT NULL,
	"sealed" text,
	"created_at" timestamp (3) with time zone DEFAULT now() NOT NULL,
	"updated_at" timestamp (3) with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "models_cabinetId_id_unique" UNIQUE("cabinet_id","id")
);
--> statement-breakpoint
CREATE TABLE "prompts" (
	"id" text COLLATE "C" PRIMARY KEY NOT NULL,
	"cabinet_id" text COLLATE "C" NOT NULL,
	"pipeline_id" text COLLATE "C",
	"kind" text NOT NULL,
	"name" text NOT NULL,
	"text" text NOT NULL,
	"created_at" timestamp (3) with time zone DEFAULT now() NOT NULL,
	"updated_at" timestamp (3) with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "prompts_cabinetId_id_unique" UNIQUE("cabinet_id","id")
);
--> statement-breakpoint
CREATE TABLE "billing_accounts" (
	"cabinet_id" text COLLATE "C" PRIMARY KEY NOT NULL,
	"customer_id" text NOT NULL,
	"paid" boolean DEFAULT false NOT NULL,
	"status" text,
	"renews_at" timestamp (3) with time zone,
	"ends_at" timestamp (3) with time zone,
	CONSTRAINT "billing_accounts_customerId_unique" UNIQUE("customer_id")
);
--> statement-breakpoint
CREATE TABLE "api_keys" (
	"id" text COLLATE "C" PRIMARY KEY NOT NULL,
	"cabinet_id" text COLLATE "C" NOT NULL,
	"user_id" text COLLATE "C" NOT NULL,
	"name" text NOT NULL,
	"scope" text NOT NULL,
	"token_hash" text COLLATE "C" NOT NULL,
	"last_used_at" timestamp (3) with time zone,
	"created_at" timestamp (3) with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "api_keys_tokenHash_unique" UNIQUE("token_hash")
);
--> statement-breakpoint
CREATE TABLE "audit_entries" (
	"id" text COLLATE "C" PRIMARY KEY NOT NULL,
	"cabinet_id" text COLLATE "C" NOT NULL,
	"user_id" text COLLATE "C",
	"actor" text NOT NULL,
	"via" text NOT NULL,
	"action" text NOT NULL,
	"subject_id" text,
	"subject_name" text,
	"detail" text NOT NULL,
	"created_at" timestamp (3) with time zone DEFAULT now() NOT NULL
);
--> statement-breakpoint
CREATE TABLE "cabinets" (
	"id" text COLLATE "C" PRIMARY KEY NOT NULL,
	"name" text NOT NULL,
	"plan" text DEFAULT 'free' NOT NULL,
	"trial_ends_at" timestamp (3) with time zone,
	"downgraded_at" timestamp (3) with time zone,
	"epoch" bigint DEFAULT 0 NOT NULL,
	"created_at" timestamp (3) with time zone DEFAULT now() NOT NULL
);
--> statement-breakpoint
CREATE TABLE "invitations" (
	"id" text COLLATE "C" PRIMARY KEY NOT NULL,
	"cabinet_id" text COLLATE "C" NOT NULL,
	"user_id" text COLLATE "C" NOT NULL,
	"email" text NOT NULL,
	"role" text NOT NULL,
	"token_hash" text COLLATE "C" NOT NULL,
	"expires_at" timestamp (3) with time zone NOT NULL,
	"used_at" timestamp (3) with time zone,
	"created_at" timestamp (3) with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "invitations_tokenHash_unique" UNIQUE("token_hash")
);
--> statement-breakpoint
CREATE TABLE "members" (
	"cabinet_id" text COLLATE "C" NOT NULL,
	"user_id" text COLLATE "C" NOT NULL,
	"role" text NOT NULL,
	"created_at" timestamp (3) with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "members_cabinet_id_user_id_pk" PRIMARY KEY("cabinet_id","user_id")
);
--> statement-breakpoint
CREATE TABLE "users" (
	"id" text COLLATE "C" PRIMARY KEY NOT NULL,
	"email" text NOT NULL,
	"name" text NOT NULL,
	"password_hash" text,
	"email_verified_at" timestamp (3) with time zone,
	"staff" boolean DEFAULT false NOT NULL,
	"created_at" timestamp (3) with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "users_email_unique" UNIQUE("email")
);
--> statement-breakpoint
CREATE TABLE "bots" (
	"token_hash" text COLLATE "C" PRIMARY KEY NOT NULL,
	"cabinet_id" text COLLATE "C",
	"pipeline_id" text COLLATE "C",
	"receiver_id" text NOT NULL,
	"sealed_token" text NOT NULL,
	"revision" integer DEFAULT 1 NOT NULL,
	"settled_for" text,
	"owner" text COLLATE "C",
	"state" text NOT NULL
);
--> statement-breakpoint
CREATE TABLE "chat_answers" (
	"id" text COLLATE "C" PRIMARY KEY NOT NULL,
	"cabinet_id" text COLLATE "C" NOT NULL,
	"run_id" text COLLATE "C" NOT NULL,
	"lane" text COLLATE "C" NOT NULL,
	"message" text NOT NULL,
	"text" text NOT NULL,
	"created_at" timestamp (3) with time zone NOT NULL
);
--> statement-breakpoint
CREATE TABLE "installation" (
	"only" boolean PRIMARY KEY DEFAULT true NOT NULL,
	"key_fingerprint" text NOT NULL
);
--> statement-breakpoint
CREATE TABLE "knowledge_bases" (
	"id" text COLLATE "C" PRIMARY KEY NOT NULL,
	"cabinet_id" text COLLATE "C" NOT NULL,
	"pipeline_id" text COLLATE "C" NOT NULL,
	"name" text NOT NULL,
	"created_at" timestamp (3) with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "knowledge_bases_cabinetId_id_unique" UNIQUE("cabinet_id","id")
);
--> statement-breakpoint
CREATE TABLE "knowledge_files" (
	"id" text COLLATE "C" PRIMARY KEY NOT NULL,
	"cabinet_id" text COLLATE "C" NOT NULL,
	"base_id" text COLLATE "C" NOT NULL,
	"name" text NOT NULL,
	"format" text NOT NULL,
	"bytes" integer NOT NULL,
	"passages" integer NOT NULL,
	"created_at" timestamp (3) with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "knowledge_files_cabinetId_id_unique" UNIQUE("cabinet_id","id"),
	CONSTRAINT "knowledge_files_baseId_name_unique" UNIQUE("base_id","name")
);
--> statement-breakpoint
CREATE TABLE "knowledge_passages" (
	"cabinet_id" text COLLATE "C" NOT NULL,
	"file_id" text COLLATE "C" NOT NULL,
	"position" integer NOT NULL,
	"heading" text NOT NULL,
	"page" integer,
	"text" text NOT NULL,
	CONSTRAINT "knowledge_passages_file_id_position_pk" PRIMARY KEY("file_id","position")
);
--> statement-breakpoint
CREATE TABLE "knowledge_words" (
	"cabinet_id" text COLLATE "C" NOT NULL,
	"base_id" text COLLATE "C" NOT NULL,
	"file_id" text COLLATE "C" NOT NULL,
	"word" text COLLATE "C" NOT NULL,
	"postings" "bytea" NOT NULL,
	CONSTRAINT "knowledge_words_base_id_word_file_id_pk" PRIMARY KEY("base_id","word","file_id")
);
--> statement-breakpoint
CREATE TABLE "endpoints" (
	"token" text COLLATE "C" PRIMARY KEY NOT NULL,
	"cabinet_id" text COLLATE "C" NOT NULL,
	"pipeline_id" text COLLATE "C" NOT NULL,
	"receiver_id" text NOT NULL,
	"kind" text,
	"config" text,
	CONSTRAINT "endpoints_cabinetId_pipelineId_receiverId_unique" UNIQUE("cabinet_id","pipeline_id","receiver_id")
);
--> statement-breakpoint
CREATE TABLE "live_references" (
	"cabinet_id" text COLLATE "C" NOT NULL,
	"pipeline_id" text COLLATE "C" NOT NULL,
	"kind" text NOT NULL,
	"target_id" text COLLATE "C" NOT NULL,
	"calls" boolean NOT NULL,
	CONSTRAINT "live_references_pk" PRIMARY KEY("pipeline_id","kind","target_id")
);
--> statement-breakpoint
CREATE TABLE "pipelines" (
	"id" text COLLATE "C" PRIMARY KEY NOT NULL,
	"cabinet_id" text COLLATE "C" NOT NULL,
	"name" text NOT NULL,
	"draft" text NOT NULL,
	"revision" integer DEFAULT 1 NOT NULL,
	"unpublished" boolean DEFAULT false NOT NULL,
	"receiver_kinds" text[] DEFAULT '{}' NOT NULL,
	"published_id" text COLLATE "C",
	"surface" text,
	"paused" boolean DEFAULT false NOT NULL,
	"closed" boolean DEFAULT false NOT NULL,
	"created_at" timestamp (3) with time zone DEFAULT now() NOT NULL,
	"updated_at" timestamp (3) with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "pipelines_cabinetId_id_unique" UNIQUE("cabinet_id","id")
);
--> statement-breakpoint
CREATE TABLE "versions" (
	"id" text COLLATE "C" PRIMARY KEY NOT NULL,
	"cabinet_id" text COLLATE "C" NOT NULL,
	"pipeline_id" text COLLATE "C" NOT NULL,
	"number" integer,
	"document" text NOT NULL,
	"frozen" text NOT NULL,
	"message" text NOT NULL,
	"author" text NOT NULL,
	"source" integer,
	"revision" integer DEFAULT 1 NOT NULL,
	"digest" text,
	"secret_places" text[] DEFAULT '{}' NOT NULL,
	"created_at" timestamp (3) with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "versions_cabinetId_pipelineId_number_unique" UNIQUE("cabinet_id","pipeline_id","number"),
	CONSTRAINT "versions_cabinetId_id_unique" UNIQUE("cabinet_id","id")
);
--> statement-breakpoint
CREATE TABLE "canvas_members" (
	"cabinet_id" text COLLATE "C" NOT NULL,
	"pipeline_id" text COLLATE "C" NOT NULL,
	"user_id" text COLLATE "C" NOT NULL,
	CONSTRAINT "canvas_members_pipeline_id_user_id_pk" PRIMARY KEY("pipeline_id","user_id")
);
--> statement-breakpoint
CREATE TABLE "messages" (
	"id" text COLLATE "C" PRIMARY KEY NOT NULL,
	"cabinet_id" text COLLATE "C" NOT NULL,
	"mirror_id" text COLLATE "C" NOT NULL,
	"position" bigserial NOT NULL,
	"kind" text NOT NULL,
	"status" text NOT NULL,
	"data_type" text NOT NULL,
	"from_mirror_id" text COLLATE "C" NOT NULL,
	"from_run_id" text COLLATE "C" NOT NULL,
	"sender" text NOT NULL,
	"run_id" text COLLATE "C",
	"failed" boolean DEFAULT false NOT NULL,
	"waitpoint_id" text COLLATE "C",
	"answers" text COLLATE "C",
	"lane" text COLLATE "C" NOT NULL,
	"conversation" text,
	"created_at" timestamp (3) with time zone DEFAULT now() NOT NULL,
	"text" text NOT NULL,
	"answer" text
);
--> statement-breakpoint
CREATE TABLE "mirrors" (
	"id" text COLLATE "C" PRIMARY KEY NOT NULL,
	"cabinet_id" text COLLATE "C" NOT NULL,
	"pipeline_id" text COLLATE "C" NOT NULL,
	"latest" text NOT NULL,
	"in_draft" boolean NOT NULL,
	"live" text,
	"receiver_id" text,
	"waiting" integer DEFAULT 0 NOT NULL,
	CONSTRAINT "mirrors_cabinetId_id_unique" UNIQUE("cabinet_id","id")
);
--> statement-breakpoint
CREATE TABLE "routes" (
	"id" text COLLATE "C" PRIMARY KEY NOT NULL,
	"cabinet_id" text COLLATE "C" NOT NULL,
	"from_id" text COLLATE "C" NOT NULL,
	"to_id" text COLLATE "C" NOT NULL,
	"created_at" timestamp (3) with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "routes_fromId_toId_unique" UNIQUE("from_id","to_id")
);
--> statement-breakpoint
CREATE TABLE "version_ports" (
	"cabinet_id" text COLLATE "C" NOT NULL,
	"version_id" text COLLATE "C" NOT NULL,
	"port" text NOT NULL,
	"mirror_id" text COLLATE "C" NOT NULL,
	CONSTRAINT "version_ports_version_id_port_pk" PRIMARY KEY("version_id","port")
);
--> statement-breakpoint
CREATE TABLE "change_requests" (
	"id" text COLLATE "C" PRIMARY KEY NOT NULL,
	"cabinet_id" text COLLATE "C" NOT NULL,
	"pipeline_id" text COLLATE "C" NOT NULL,
	"user_id" text COLLATE "C" NOT NULL,
	"text" text NOT NULL,
	"status" text DEFAULT 'working' NOT NULL,
	"steps" text NOT NULL,
	"proposal_id" text COLLATE "C",
	"message" text,
	"created_at" timestamp (3) with time zone DEFAULT now() NOT NULL,
	"updated_at" timestamp (3) with time zone DEFAULT now() NOT NULL
);
--> statement-breakpoint
CREATE TABLE "proposals" (
	"id" text COLLATE "C" PRIMARY KEY NOT NULL,
	"cabinet_id" text COLLATE "C" NOT NULL,
	"pipeline_id" text COLLATE "C" NOT NULL,
	"title" text NOT NULL,
	"description" text NOT NULL,
	"author" text NOT NULL,
	"via" text,
	"base" text NOT NULL,
	"base_digest" text NOT NULL,
	"base_revision" integer NOT NULL,
	"document" text NOT NULL,
	"decision" text,
	"decided_by" text,
	"decided_at" timestamp (3) with time zone,
	"reason" text,
	"created_at" timestamp (3) with time zone DEFAULT now() NOT NULL
);
--> statement-breakpoint
CREATE TABLE "count_progress" (
	"single" boolean PRIMARY KEY DEFAULT true NOT NULL,
	"through_id" text COLLATE "C" DEFAULT '' NOT NULL
);
--> statement-breakpoint
CREATE TABLE "run_counts" (
	"cabinet_id" text COLLATE "C" NOT NULL,
	"grain" integer NOT NULL,
	"start" bigint NOT NULL,
	"pipeline_id" text COLLATE "C" NOT NULL,
	"version_id" text COLLATE "C" NOT NULL,
	"receiver_kind" text NOT NULL,
	"mode" text NOT NULL,
	"status" text NOT NULL,
	"band" smallint NOT NULL,
	"runs" integer NOT NULL,
	"ms" double precision NOT NULL,
	CONSTRAINT "run_counts_pk" PRIMARY KEY("cabinet_id","grain","start","pipeline_id","version_id","receiver_kind","mode","status","band")
);
--> statement-breakpoint
CREATE TABLE "uncounted_runs" (
	"run_id" text COLLATE "C" PRIMARY KEY NOT NULL,
	"cabinet_id" text COLLATE "C" NOT NULL
);
--> statement-breakpoint
CREATE TABLE "journal" (
	"run_id" text COLLATE "C" NOT NULL,
	"cabinet_id" text COLLATE "C" NOT NULL,
	"seq" integer NOT NULL,
	"entries" text NOT NULL,
	CONSTRAINT "journal_run_id_seq_pk" PRIMARY KEY("run_id","seq")
);
--> statement-breakpoint
CREATE TABLE "runs" (
	"id" text COLLATE "C" NOT NULL,
	"cabinet_id" text COLLATE "C" NOT NULL,
	"pipeline_id" text COLLATE "C" NOT NULL,
	"version_id" text COLLATE "C" NOT NULL,
	"position" bigserial NOT NULL,
	"status" text NOT NULL,
	"mode" text NOT NULL,
	"trigger" text NOT NULL,
	"receiver_id" text NOT NULL,
	"receiver_kind" text NOT NULL,
	"lane" text COLLATE "C",
	"delivery" text COLLATE "C",
	"parent_id" text COLLATE "C",
	"waitpoint_id" text COLLATE "C",
	"owner" text COLLATE "C",
	"fence" integer DEFAULT 0 NOT NULL,
	"due" boolean DEFAULT false NOT NULL,
	"created_at" timestamp (3) with time zone NOT NULL,
	"ended_at" timestamp (3) with time zone,
	"options" text,
	"error" text,
	"answer" text,
	"checkpoint" text,
	"input" text NOT NULL,
	CONSTRAINT "runs_id_cabinet_id_pk" PRIMARY KEY("id","cabinet_id")
);
--> statement-breakpoint
CREATE TABLE "usage" (
	"cabinet_id" text COLLATE "C" NOT NULL,
	"month" date NOT NULL,
	"runs" integer NOT NULL,
	"allowance" integer,
	CONSTRAINT "usage_cabinet_id_month_pk" PRIMARY KEY("cabinet_id","month"),
	CONSTRAINT "usage_within_allowance" CHECK (runs <= allowance)
);
--> statement-breakpoint
CREATE TABLE "waitpoints" (
	"id" text COLLATE "C" PRIMARY KEY NOT NULL,
	"cabinet_id" text COLLATE "C" NOT NULL,
	"run_id" text COLLATE "C" NOT NULL,
	"node_id" text NOT NULL,
	"kind" text NOT NULL,
	"status" text NOT NULL,
	"subject" text,
	"due_at" timestamp (3) with time zone,
	"completion" text,
	"created_at" timestamp (3) with time zone DEFAULT now() NOT NULL
);
--> statement-breakpoint
CREATE TABLE "workers" (
	"id" text COLLATE "C" PRIMARY KEY NOT NULL,
	"seen_at" timestamp (3) with time zone NOT NULL
);
--> statement-breakpoint
CREATE TABLE "schedules" (
	"cabinet_id" text COLLATE "C" NOT NULL,
	"pipeline_id" text COLLATE "C" NOT NULL,
	"receiver_id" text NOT NULL,
	"cron" text NOT NULL,
	"timezone" text NOT NULL,
	"due_at" timestamp (3) with time zone NOT NULL,
	CONSTRAINT "schedules_pipeline_id_receiver_id_pk" PRIMARY KEY("pipeline_id","receiver_id")
);
--> statement-breakpoint
CREATE TABLE "credentials" (
	"id" text COLLATE "C" PRIMARY KEY NOT NULL,
	"cabinet_id" text COLLATE "C" NOT NULL,
	"name" text NOT NULL,
	"origin" text NOT NULL,
	"use" text NOT NULL,
	"sealed" text NOT NULL,
	"created_at" timestamp (3) with time zone DEFAULT now() NOT NULL,
	"updated_at" timestamp (3) with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "credentials_cabinetId_id_unique" UNIQUE("cabinet_id","id")
);
--> statement-breakpoint
CREATE TABLE "secrets" (
	"cabinet_id" text COLLATE "C" NOT NULL,
	"pipeline_id" text COLLATE "C" NOT NULL,
	"place" text COLLATE "C" NOT NULL,
	"field" text COLLATE "C" NOT NULL,
	"sealed" text NOT NULL,
	"lineage" text COLLATE "C" NOT NULL,
	"left_at" integer,
	CONSTRAINT "secrets_pipeline_id_place_pk" PRIMARY KEY("pipeline_id","place")
);
--> statement-breakpoint
CREATE TABLE "support_grants" (
	"cabinet_id" text COLLATE "C" PRIMARY KEY NOT NULL,
	"real_replays" boolean NOT NULL,
	"closed_canvases" boolean NOT NULL,
	"granted_by" text NOT NULL,
	"expires_at" timestamp (3) with time zone NOT NULL
);
--> statement-breakpoint
CREATE TABLE "support_requests" (
	"cabinet_id" text COLLATE "C" NOT NULL,
	"user_id" text COLLATE "C" NOT NULL,
	"reason" text NOT NULL,
	"created_at" timestamp (3) with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "support_requests_cabinet_id_user_id_pk" PRIMARY KEY("cabinet_id","user_id")
);
--> statement-breakpoint
ALTER TABLE "account_links" ADD CONSTRAINT "account_links_user_id_users_id_fk" FOREIGN KEY ("user_id") REFERENCES "public"."users"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "identities" ADD CONSTRAINT "identities_user_id_users_id_fk" FOREIGN KEY ("user_id") REFERENCES "public"."users"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "sessions" ADD CONSTRAINT "sessions_user_id_users_id_fk" FOREIGN KEY ("user_id") REFERENCES "public"."users"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "memories" ADD CONSTRAINT "memories_run_fk" FOREIGN KEY ("run_id","cabinet_id") REFERENCES "public"."runs"("id","cabinet_id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "models" ADD CONSTRAINT "models_cabinet_id_cabinets_id_fk" FOREIGN KEY ("cabinet_id") REFERENCES "public"."cabinets"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "prompts" ADD CONSTRAINT "prompts_cabinet_id_cabinets_id_fk" FOREIGN KEY ("cabinet_id") REFERENCES "public"."cabinets"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "prompts" ADD CONSTRAINT "prompts_pipeline_fk" FOREIGN KEY ("cabinet_id","pipeline_id") REFERENCES "public"."pipelines"("cabinet_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "billing_accounts" ADD CONSTRAINT "billing_accounts_cabinet_id_cabinets_id_fk" FOREIGN KEY ("cabinet_id") REFERENCES "public"."cabinets"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "api_keys" ADD CONSTRAINT "api_keys_cabinet_id_cabinets_id_fk" FOREIGN KEY ("cabinet_id") REFERENCES "public"."cabinets"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "api_keys" ADD CONSTRAINT "api_keys_member_fk" FOREIGN KEY ("cabinet_id","user_id") REFERENCES "public"."members"("cabinet_id","user_id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "audit_entries" ADD CONSTRAINT "audit_entries_cabinet_id_cabinets_id_fk" FOREIGN KEY ("cabinet_id") REFERENCES "public"."cabinets"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "invitations" ADD CONSTRAINT "invitations_cabinet_id_cabinets_id_fk" FOREIGN KEY ("cabinet_id") REFERENCES "public"."cabinets"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "invitations" ADD CONSTRAINT "invitations_member_fk" FOREIGN KEY ("cabinet_id","user_id") REFERENCES "public"."members"("cabinet_id","user_id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "members" ADD CONSTRAINT "members_cabinet_id_cabinets_id_fk" FOREIGN KEY ("cabinet_id") REFERENCES "public"."cabinets"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "members" ADD CONSTRAINT "members_user_id_users_id_fk" FOREIGN KEY ("user_id") REFERENCES "public"."users"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "bots" ADD CONSTRAINT "bots_cabinet_id_cabinets_id_fk" FOREIGN KEY ("cabinet_id") REFERENCES "public"."cabinets"("id") ON DELETE set null ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "bots" ADD CONSTRAINT "bots_pipeline_fk" FOREIGN KEY ("cabinet_id","pipeline_id") REFERENCES "public"."pipelines"("cabinet_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "chat_answers" ADD CONSTRAINT "chat_answers_run_fk" FOREIGN KEY ("run_id","cabinet_id") REFERENCES "public"."runs"("id","cabinet_id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "knowledge_bases" ADD CONSTRAINT "knowledge_bases_pipeline_fk" FOREIGN KEY ("cabinet_id","pipeline_id") REFERENCES "public"."pipelines"("cabinet_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "knowledge_files" ADD CONSTRAINT "knowledge_files_base_fk" FOREIGN KEY ("cabinet_id","base_id") REFERENCES "public"."knowledge_bases"("cabinet_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "knowledge_passages" ADD CONSTRAINT "knowledge_passages_file_fk" FOREIGN KEY ("cabinet_id","file_id") REFERENCES "public"."knowledge_files"("cabinet_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "knowledge_words" ADD CONSTRAINT "knowledge_words_file_fk" FOREIGN KEY ("cabinet_id","file_id") REFERENCES "public"."knowledge_files"("cabinet_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "endpoints" ADD CONSTRAINT "endpoints_pipeline_fk" FOREIGN KEY ("cabinet_id","pipeline_id") REFERENCES "public"."pipelines"("cabinet_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "live_references" ADD CONSTRAINT "live_references_pipeline_fk" FOREIGN KEY ("cabinet_id","pipeline_id") REFERENCES "public"."pipelines"("cabinet_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "pipelines" ADD CONSTRAINT "pipelines_cabinet_id_cabinets_id_fk" FOREIGN KEY ("cabinet_id") REFERENCES "public"."cabinets"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "versions" ADD CONSTRAINT "versions_pipeline_fk" FOREIGN KEY ("cabinet_id","pipeline_id") REFERENCES "public"."pipelines"("cabinet_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "canvas_members" ADD CONSTRAINT "canvas_members_pipeline_fk" FOREIGN KEY ("cabinet_id","pipeline_id") REFERENCES "public"."pipelines"("cabinet_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "canvas_members" ADD CONSTRAINT "canvas_members_member_fk" FOREIGN KEY ("cabinet_id","user_id") REFERENCES "public"."members"("cabinet_id","user_id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "messages" ADD CONSTRAINT "messages_mirror_fk" FOREIGN KEY ("cabinet_id","mirror_id") REFERENCES "public"."mirrors"("cabinet_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "mirrors" ADD CONSTRAINT "mirrors_pipeline_fk" FOREIGN KEY ("cabinet_id","pipeline_id") REFERENCES "public"."pipelines"("cabinet_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "routes" ADD CONSTRAINT "routes_from_mirror_fk" FOREIGN KEY ("cabinet_id","from_id") REFERENCES "public"."mirrors"("cabinet_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "routes" ADD CONSTRAINT "routes_to_mirror_fk" FOREIGN KEY ("cabinet_id","to_id") REFERENCES "public"."mirrors"("cabinet_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "version_ports" ADD CONSTRAINT "version_ports_version_fk" FOREIGN KEY ("cabinet_id","version_id") REFERENCES "public"."versions"("cabinet_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "version_ports" ADD CONSTRAINT "version_ports_mirror_fk" FOREIGN KEY ("cabinet_id","mirror_id") REFERENCES "public"."mirrors"("cabinet_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "change_requests" ADD CONSTRAINT "change_requests_pipeline_fk" FOREIGN KEY ("cabinet_id","pipeline_id") REFERENCES "public"."pipelines"("cabinet_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "proposals" ADD CONSTRAINT "proposals_pipeline_fk" FOREIGN KEY ("cabinet_id","pipeline_id") REFERENCES "public"."pipelines"("cabinet_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "run_counts" ADD CONSTRAINT "run_counts_pipeline_fk" FOREIGN KEY ("cabinet_id","pipeline_id") REFERENCES "public"."pipelines"("cabinet_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "uncounted_runs" ADD CONSTRAINT "uncounted_runs_run_fk" FOREIGN KEY ("run_id","cabinet_id") REFERENCES "public"."runs"("id","cabinet_id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "journal" ADD CONSTRAINT "journal_run_fk" FOREIGN KEY ("run_id","cabinet_id") REFERENCES "public"."runs"("id","cabinet_id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "runs" ADD CONSTRAINT "runs_pipeline_fk" FOREIGN KEY ("cabinet_id","pipeline_id") REFERENCES "public"."pipelines"("cabinet_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "usage" ADD CONSTRAINT "usage_cabinet_id_cabinets_id_fk" FOREIGN KEY ("cabinet_id") REFERENCES "public"."cabinets"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "waitpoints" ADD CONSTRAINT "waitpoints_run_fk" FOREIGN KEY ("run_id","cabinet_id") REFERENCES "public"."runs"("id","cabinet_id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "schedules" ADD CONSTRAINT "schedules_pipeline_fk" FOREIGN KEY ("cabinet_id","pipeline_id") REFERENCES "public"."pipelines"("cabinet_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "credentials" ADD CONSTRAINT "credentials_cabinet_id_cabinets_id_fk" FOREIGN KEY ("cabinet_id") REFERENCES "public"."cabinets"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "secrets" ADD CONSTRAINT "secrets_pipeline_fk" FOREIGN KEY ("cabinet_id","pipeline_id") REFERENCES "public"."pipelines"("cabinet_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "support_grants" ADD CONSTRAINT "support_grants_cabinet_id_cabinets_id_fk" FOREIGN KEY ("cabinet_id") REFERENCES "public"."cabinets"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "support_requests" ADD CONSTRAINT "support_requests_cabinet_id_cabinets_id_fk" FOREIGN KEY ("cabinet_id") REFERENCES "public"."cabinets"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "support_requests" ADD CONSTRAINT "support_requests_user_id_users_id_fk" FOREIGN KEY ("user_id") REFERENCES "public"."users"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "account_links_user_id_index" ON "account_links" USING btree ("user_id");--> statement-breakpoint
CREATE INDEX "identities_user_id_index" ON "identities" USING btree ("user_id");--> statement-breakpoint
CREATE INDEX "sessions_user_id_index" ON "sessions" USING btree ("user_id");--> statement-breakpoint
CREATE INDEX "memories_of_thread" ON "memories" USING btree ("cabinet_id","thread","position");--> statement-breakpoint
CREATE INDEX "memories_of_run" ON "memories" USING btree ("run_id");--> statement-breakpoint
CREATE INDEX "prompts_of_pipeline" ON "prompts" USING btree ("cabinet_id","pipeline_id");--> statement-breakpoint
CREATE INDEX "api_keys_cabinet_id_user_id_index" ON "api_keys" USING btree ("cabinet_id","user_id");--> statement-breakpoint
CREATE INDEX "audit_entries_cabinet_id_id_index" ON "audit_entries" USING btree ("cabinet_id","id");--> statement-breakpoint
CREATE INDEX "cabinets_trial_ends_at_index" ON "cabinets" USING btree ("trial_ends_at");--> statement-breakpoint
CREATE INDEX "invitations_cabinet_id_user_id_index" ON "invitations" USING btree ("cabinet_id","user_id");--> statement-breakpoint
CREATE INDEX "members_user_id_index" ON "members" USING btree ("user_id");--> statement-breakpoint
CREATE INDEX "bots_of_pipeline" ON "bots" USING btree ("cabinet_id","pipeline_id");--> statement-breakpoint
CREATE INDEX "chat_answers_of_run" ON "chat_answers" USING btree ("run_id");--> statement-breakpoint
CREATE INDEX "chat_answers_in_lane" ON "chat_answers" USING btree ("lane","id");--> statement-breakpoint
CREATE INDEX "knowledge_bases_of" ON "knowledge_bases" USING btree ("pipeline_id");--> statement-breakpoint
CREATE INDEX "knowledge_words_of" ON "knowledge_words" USING btree ("file_id");--> statement-breakpoint
CREATE INDEX "endpoints_live" ON "endpoints" USING btree ("kind","cabinet_id") WHERE kind is not null;--> statement-breakpoint
CREATE INDEX "live_references_to" ON "live_references" USING btree ("cabinet_id","kind","target_id");--> statement-breakpoint
CREATE INDEX "messages_to" ON "messages" USING btree ("mirror_id","id");--> statement-breakpoint
CREATE INDEX "messages_from" ON "messages" USING btree ("from_mirror_id","id");--> statement-breakpoint
CREATE INDEX "messages_of_run" ON "messages" USING btree ("run_id");--> statement-breakpoint
CREATE INDEX "messages_failed" ON "messages" USING btree ("cabinet_id","id") WHERE failed;--> statement-breakpoint
CREATE INDEX "messages_waiting" ON "messages" USING btree ("mirror_id","kind","lane") WHERE status = 'waiting';--> statement-breakpoint
CREATE INDEX "mirrors_of_pipeline" ON "mirrors" USING btree ("cabinet_id","pipeline_id");--> statement-breakpoint
CREATE INDEX "mirrors_to_wake" ON "mirrors" USING btree ("id") WHERE receiver_id is not null and waiting > 0;--> statement-breakpoint
CREATE INDEX "routes_into" ON "routes" USING btree ("cabinet_id","to_id");--> statement-breakpoint
CREATE INDEX "version_ports_of_mirror" ON "version_ports" USING btree ("mirror_id");--> statement-breakpoint
CREATE INDEX "change_requests_cabinet_id_pipeline_id_id_index" ON "change_requests" USING btree ("cabinet_id","pipeline_id","id");--> statement-breakpoint
CREATE INDEX "proposals_cabinet_id_pipeline_id_id_index" ON "proposals" USING btree ("cabinet_id","pipeline_id","id");--> statement-breakpoint
CREATE INDEX "uncounted_runs_of_cabinet" ON "uncounted_runs" USING btree ("cabinet_id","run_id");--> statement-breakpoint
CREATE INDEX "runs_of_pipeline" ON "runs" USING btree ("pipeline_id","id","version_id","receiver_kind");--> statement-breakpoint
CREATE INDEX "runs_of_cabinet" ON "runs" USING btree ("cabinet_id","id","receiver_kind");--> statement-breakpoint
CREATE INDEX "runs_troubled" ON "runs" USING btree ("cabinet_id","status","id","pipeline_id") WHERE status in ('waiting', 'failed', 'cancelled');--> statement-breakpoint
CREATE INDEX "runs_rehearsed" ON "runs" USING btree ("cabinet_id","id") WHERE mode = 'simulation' or trigger = 'replay';--> statement-breakpoint
CREATE UNIQUE INDEX "runs_delivered_once" ON "runs" USING btree ("pipeline_id","delivery") WHERE delivery is not null;--> statement-breakpoint
CREATE INDEX "runs_queued" ON "runs" USING btree ("cabinet_id","position") WHERE status = 'queued';--> statement-breakpoint
CREATE INDEX "runs_queued_in_lane" ON "runs" USING btree ("pipeline_id","lane","position") WHERE status = 'queued' and lane is not null;--> statement-breakpoint
CREATE UNIQUE INDEX "runs_one_turn_in_lane" ON "runs" USING btree ("pipeline_id","lane") WHERE status = 'running' and lane is not null;--> statement-breakpoint
CREATE INDEX "runs_in_chat" ON "runs" USING btree ("pipeline_id","lane","position") WHERE receiver_kind = 'chat';--> statement-breakpoint
CREATE INDEX "runs_owned" ON "runs" USING btree ("owner") WHERE status = 'running';--> statement-breakpoint
CREATE INDEX "runs_children" ON "runs" USING btree ("parent_id") WHERE parent_id is not null;--> statement-breakpoint
CREATE INDEX "waitpoints_of_run" ON "waitpoints" USING btree ("run_id");--> statement-breakpoint
CREATE INDEX "waitpoints_due" ON "waitpoints" USING btree ("due_at") WHERE status = 'open';--> statement-breakpoint
CREATE INDEX "waitpoints_open" ON "waitpoints" USING btree ("cabinet_id","kind","id") WHERE status = 'open';--> statement-breakpoint
CREATE INDEX "schedules_due" ON "schedules" USING btree ("due_at");