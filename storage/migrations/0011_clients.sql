-- What the LangGraph API says of a version besides its document. With no `graph_id`, it is the workflow's slug.
ALTER TABLE workflow_versions
    ADD COLUMN IF NOT EXISTS graph_id text,
    ADD COLUMN IF NOT EXISTS metadata jsonb NOT NULL DEFAULT '{"created_by": "system"}',
    -- Versions outlive a deleted workflow, as the record of what its conversations ran.
    DROP CONSTRAINT IF EXISTS workflow_versions_tenant_id_workflow_id_fkey;

CREATE TABLE IF NOT EXISTS crons (
    tenant_id uuid NOT NULL,
    id uuid NOT NULL,
    workflow_id uuid NOT NULL,
    -- With no thread, each occurrence opens its own.
    thread_id uuid,
    -- The key that made it. The cron is the tenant's, and outlives the key.
    key_id uuid NOT NULL,
    schedule text NOT NULL,
    timezone text,
    end_time timestamptz,
    enabled boolean NOT NULL,
    on_run_completed text,
    metadata jsonb NOT NULL,
    payload jsonb NOT NULL,
    encrypted_webhook bytea,
    next_run_date timestamptz,
    -- While a process is sending the occurrence at `next_run_date`.
    taken_until timestamptz,
    last_run jsonb,
    created_at timestamptz NOT NULL DEFAULT now(),
    updated_at timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (tenant_id, id),
    FOREIGN KEY (tenant_id, workflow_id) REFERENCES workflows,
    FOREIGN KEY (tenant_id, thread_id) REFERENCES threads ON DELETE CASCADE
);
CREATE INDEX IF NOT EXISTS crons_by_time ON crons (next_run_date);
CREATE INDEX IF NOT EXISTS crons_by_thread ON crons (tenant_id, thread_id);

-- A client of the commands protocol opens its streams after its run has started, and perhaps after it has ended.
CREATE TABLE IF NOT EXISTS thread_commands (
    tenant_id uuid NOT NULL,
    thread_id uuid NOT NULL,
    -- The turn of the last command, and when it was sent.
    turn integer NOT NULL,
    sent_at timestamptz NOT NULL,
    -- A stream that watches for the ends of runs has told of this one's.
    told boolean NOT NULL,
    PRIMARY KEY (tenant_id, thread_id),
    FOREIGN KEY (tenant_id, thread_id) REFERENCES threads ON DELETE CASCADE
);
