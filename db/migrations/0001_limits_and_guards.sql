CREATE TABLE "held_messages" (
	"position" bigserial PRIMARY KEY NOT NULL,
	"cabinet_id" text COLLATE "C" NOT NULL,
	"pipeline_id" text COLLATE "C" NOT NULL,
	"token" text COLLATE "C" NOT NULL,
	"delivery" text NOT NULL,
	"created_at" timestamp (3) with time zone DEFAULT now() NOT NULL
);
--> statement-breakpoint
ALTER TABLE "endpoints" ADD COLUMN "last_refusal" text;--> statement-breakpoint
ALTER TABLE "messages" ADD COLUMN "earlier_run_ids" text[];--> statement-breakpoint
ALTER TABLE "held_messages" ADD CONSTRAINT "held_messages_pipeline_fk" FOREIGN KEY ("cabinet_id","pipeline_id") REFERENCES "public"."pipelines"("cabinet_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "held_messages_in_order" ON "held_messages" USING btree ("token","position");--> statement-breakpoint
CREATE INDEX "messages_redelivered" ON "messages" USING btree ("cabinet_id") WHERE earlier_run_ids is not null;