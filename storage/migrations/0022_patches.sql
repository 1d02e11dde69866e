-- One row for each turn of a thread that is not sandboxed. It holds no text.
CREATE TABLE IF NOT EXISTS reply_events (
    tenant_id uuid NOT NULL,
    thread_id uuid NOT NULL,
    turn integer NOT NULL,
    workflow_id uuid NOT NULL,
    version integer NOT NULL,
    contact_id text NOT NULL,
    at timestamptz NOT NULL,
    message_id text,
    heard boolean NOT NULL,
    awaits boolean NOT NULL,
    outcome text NOT NULL,
    route text,
    stage text NOT NULL,
    segments text[] NOT NULL,
    -- The nodes whose wording is in the reply, and beside each its arm: `<experiment id>:<arm>`, or empty.
    nodes text[] NOT NULL,
    arms text[] NOT NULL,
    PRIMARY KEY (tenant_id, thread_id, turn),
    FOREIGN KEY (tenant_id, thread_id) REFERENCES threads ON DELETE CASCADE
);
CREATE INDEX IF NOT EXISTS reply_events_by_time ON reply_events (tenant_id, at);

CREATE TABLE IF NOT EXISTS thumbs (
    tenant_id uuid NOT NULL,
    thread_id uuid NOT NULL,
    message_id text NOT NULL,
    seq bigint GENERATED ALWAYS AS IDENTITY,
    is_up boolean NOT NULL,
    comment text,
    at timestamptz NOT NULL,
    PRIMARY KEY (tenant_id, thread_id, message_id),
    FOREIGN KEY (tenant_id, thread_id) REFERENCES threads ON DELETE CASCADE
);
CREATE INDEX IF NOT EXISTS thumbs_by_age ON thumbs (tenant_id, seq);

-- `json`, not `jsonb`, where the order of keys matters: a contact gets the wording of the first segment that fits.
CREATE TABLE IF NOT EXISTS patches (
    tenant_id uuid NOT NULL REFERENCES tenants,
    id uuid NOT NULL,
    seq bigint GENERATED ALWAYS AS IDENTITY,
    kind text NOT NULL,
    target text NOT NULL,
    source text NOT NULL,
    status text NOT NULL DEFAULT 'pending',
    options json NOT NULL,
    chosen integer NOT NULL DEFAULT 0,
    before json NOT NULL,
    after json,
    evidence jsonb NOT NULL,
    problem text,
    reason text,
    published jsonb,
    decided_by text,
    created_at timestamptz NOT NULL,
    decided_at timestamptz,
    PRIMARY KEY (tenant_id, id)
);
CREATE UNIQUE INDEX IF NOT EXISTS patches_one_open ON patches (tenant_id, target) WHERE status IN ('pending', 'testing');
CREATE INDEX IF NOT EXISTS patches_by_age ON patches (tenant_id, seq);
CREATE INDEX IF NOT EXISTS patches_by_target ON patches (tenant_id, target, seq);

CREATE TABLE IF NOT EXISTS experiments (
    tenant_id uuid NOT NULL,
    id uuid NOT NULL,
    seq bigint GENERATED ALWAYS AS IDENTITY,
    patch_id uuid NOT NULL,
    workflow_id uuid NOT NULL,
    node text NOT NULL,
    segment text,
    -- [language, the control's template, the variant's], for each wording that differs.
    swaps jsonb NOT NULL,
    percent smallint NOT NULL,
    measure text NOT NULL,
    status text NOT NULL DEFAULT 'running',
    results jsonb,
    started_at timestamptz NOT NULL,
    ended_at timestamptz,
    PRIMARY KEY (tenant_id, id),
    FOREIGN KEY (tenant_id, patch_id) REFERENCES patches ON DELETE CASCADE
);
CREATE INDEX IF NOT EXISTS experiments_by_age ON experiments (tenant_id, seq);

-- `slot` is the scheduled time that a run serves. One that was asked for by hand has none.
CREATE TABLE IF NOT EXISTS learning_runs (
    tenant_id uuid NOT NULL REFERENCES tenants,
    id uuid NOT NULL,
    seq bigint GENERATED ALWAYS AS IDENTITY,
    job text NOT NULL,
    slot timestamptz,
    status text NOT NULL DEFAULT 'running',
    result jsonb,
    error text,
    memo jsonb NOT NULL,
    alive_until timestamptz NOT NULL,
    started_at timestamptz NOT NULL,
    finished_at timestamptz,
    PRIMARY KEY (tenant_id, id),
    UNIQUE (tenant_id, job, slot)
);
CREATE UNIQUE INDEX IF NOT EXISTS learning_runs_one_running ON learning_runs (tenant_id, job) WHERE status = 'running';
CREATE INDEX IF NOT EXISTS learning_runs_by_age ON learning_runs (tenant_id, job, seq);
