-- What a run was asked for besides its messages: stream modes and breakpoints.
ALTER TABLE runs ADD COLUMN IF NOT EXISTS options jsonb NOT NULL DEFAULT '{}';
-- Its steps and checkpoint, from which any process can replay its stream.
ALTER TABLE runs ADD COLUMN IF NOT EXISTS trail jsonb;
-- The half-done round of a run that stopped at a breakpoint.
ALTER TABLE runs ADD COLUMN IF NOT EXISTS pause bytea;

-- A run with `after_seconds` has the status `later` and a negative turn until it is due, so it holds nothing up.
ALTER TABLE runs ADD COLUMN IF NOT EXISTS due_at timestamptz;
CREATE INDEX IF NOT EXISTS runs_later ON runs (due_at) WHERE status = 'later';

CREATE TABLE IF NOT EXISTS run_webhooks (
    tenant_id uuid NOT NULL,
    thread_id uuid NOT NULL,
    run_id uuid NOT NULL,
    encrypted_url bytea NOT NULL,
    tries integer NOT NULL DEFAULT 0,
    -- Null once it is delivered or given up.
    due_at timestamptz DEFAULT '-infinity',
    result text NOT NULL DEFAULT 'pending',
    PRIMARY KEY (tenant_id, thread_id, run_id),
    FOREIGN KEY (tenant_id, thread_id) REFERENCES threads ON DELETE CASCADE
);
CREATE INDEX IF NOT EXISTS run_webhooks_due ON run_webhooks (due_at) WHERE due_at IS NOT NULL;

-- How long after its last change a thread is deleted.
ALTER TABLE threads ADD COLUMN IF NOT EXISTS ttl interval;
CREATE INDEX IF NOT EXISTS threads_mortal ON threads (tenant_id, id) WHERE ttl IS NOT NULL;

-- A fork is a sandboxed thread that clients reach through the thread that it branched from.
ALTER TABLE threads ADD COLUMN IF NOT EXISTS fork_of uuid;
CREATE INDEX IF NOT EXISTS threads_forked ON threads (tenant_id, fork_of) WHERE fork_of IS NOT NULL;
