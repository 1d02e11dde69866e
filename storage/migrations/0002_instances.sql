CREATE TABLE IF NOT EXISTS contacts (
    tenant_id uuid NOT NULL REFERENCES tenants,
    id text NOT NULL,
    seq bigint GENERATED ALWAYS AS IDENTITY,
    name text,
    phone text,
    email text,
    tags text[] NOT NULL DEFAULT '{}',
    profile jsonb NOT NULL DEFAULT '{}',
    opted_out boolean NOT NULL DEFAULT false,
    created_at timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (tenant_id, id)
);
CREATE INDEX IF NOT EXISTS contacts_by_age ON contacts (tenant_id, seq);
INSERT INTO contacts (tenant_id, id) SELECT DISTINCT tenant_id, contact_id FROM threads ON CONFLICT DO NOTHING;

ALTER TABLE runs ADD COLUMN IF NOT EXISTS trigger jsonb NOT NULL DEFAULT '{}';

-- Like the thread row, this is laid over the checkpoint at claim, because staff write to it.
CREATE TABLE IF NOT EXISTS instances (
    tenant_id uuid NOT NULL,
    thread_id uuid NOT NULL,
    workflow_id uuid NOT NULL,
    id uuid NOT NULL DEFAULT gen_random_uuid(),
    seq bigint GENERATED ALWAYS AS IDENTITY,
    contact_id text NOT NULL,
    version integer NOT NULL,
    status text NOT NULL,
    flow jsonb NOT NULL,
    created_at timestamptz NOT NULL DEFAULT now(),
    updated_at timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (tenant_id, thread_id, workflow_id),
    UNIQUE (tenant_id, id),
    FOREIGN KEY (tenant_id, thread_id) REFERENCES threads ON DELETE CASCADE
) WITH (fillfactor = 80);
CREATE INDEX IF NOT EXISTS instances_by_workflow ON instances (tenant_id, workflow_id, seq);
CREATE INDEX IF NOT EXISTS instances_by_contact ON instances (tenant_id, contact_id);

-- An instance waits for one time at most. Timers become jobs only when due, since future jobs slow the queue.
CREATE TABLE IF NOT EXISTS timers (
    tenant_id uuid NOT NULL,
    thread_id uuid NOT NULL,
    workflow_id uuid NOT NULL,
    contact_id text NOT NULL,
    token uuid NOT NULL,
    due_at timestamptz NOT NULL,
    purpose text NOT NULL,
    PRIMARY KEY (tenant_id, thread_id, workflow_id),
    FOREIGN KEY (tenant_id, thread_id) REFERENCES threads ON DELETE CASCADE
);
CREATE INDEX IF NOT EXISTS timers_by_time ON timers (due_at);
CREATE INDEX IF NOT EXISTS timers_chasing ON timers (tenant_id, contact_id) WHERE purpose = 'chaser';

CREATE TABLE IF NOT EXISTS node_logs (
    tenant_id uuid NOT NULL,
    thread_id uuid NOT NULL,
    turn integer NOT NULL,
    workflow_id uuid NOT NULL,
    version integer NOT NULL,
    entries jsonb NOT NULL,
    created_at timestamptz NOT NULL,
    PRIMARY KEY (tenant_id, thread_id, turn),
    FOREIGN KEY (tenant_id, thread_id) REFERENCES threads ON DELETE CASCADE
);

CREATE TABLE IF NOT EXISTS approvals (
    tenant_id uuid NOT NULL,
    id uuid NOT NULL,
    seq bigint GENERATED ALWAYS AS IDENTITY,
    thread_id uuid NOT NULL,
    workflow_id uuid NOT NULL,
    node text NOT NULL,
    question text NOT NULL,
    status text NOT NULL DEFAULT 'pending',
    note text,
    created_at timestamptz NOT NULL DEFAULT now(),
    decided_at timestamptz,
    PRIMARY KEY (tenant_id, id),
    FOREIGN KEY (tenant_id, thread_id) REFERENCES threads ON DELETE CASCADE
);
CREATE INDEX IF NOT EXISTS approvals_by_thread ON approvals (tenant_id, thread_id);
CREATE INDEX IF NOT EXISTS approvals_by_age ON approvals (tenant_id, seq);

-- What the business sends first. The channel `thread` means the thread's own transcript.
CREATE TABLE IF NOT EXISTS outbox (
    tenant_id uuid NOT NULL REFERENCES tenants,
    id uuid NOT NULL,
    seq bigint GENERATED ALWAYS AS IDENTITY,
    thread_id uuid NOT NULL,
    contact_id text NOT NULL,
    channel text NOT NULL,
    address text,
    subject text,
    text text NOT NULL,
    purpose text NOT NULL,
    status text NOT NULL,
    due_at timestamptz NOT NULL,
    PRIMARY KEY (tenant_id, id)
);
CREATE INDEX IF NOT EXISTS outbox_by_contact ON outbox (tenant_id, contact_id, due_at);
CREATE INDEX IF NOT EXISTS outbox_by_age ON outbox (tenant_id, seq);
