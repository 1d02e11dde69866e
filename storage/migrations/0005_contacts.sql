CREATE INDEX IF NOT EXISTS contacts_by_tag ON contacts USING gin (tags);

-- With `messages.created_at`, this orders what a contact was last sent. `due_at` is business time.
ALTER TABLE outbox ADD COLUMN IF NOT EXISTS created_at timestamptz NOT NULL DEFAULT now();

CREATE TABLE IF NOT EXISTS segments (
    tenant_id uuid NOT NULL REFERENCES tenants,
    name text NOT NULL,
    seq bigint GENERATED ALWAYS AS IDENTITY,
    condition jsonb NOT NULL,
    PRIMARY KEY (tenant_id, name)
);

CREATE TABLE IF NOT EXISTS bindings (
    tenant_id uuid NOT NULL,
    workflow_id uuid NOT NULL,
    seq bigint GENERATED ALWAYS AS IDENTITY,
    tags text[] NOT NULL,
    priority integer NOT NULL,
    PRIMARY KEY (tenant_id, workflow_id),
    FOREIGN KEY (tenant_id, workflow_id) REFERENCES workflows
);

-- How many taggings in a row led to a thread's last start or wake by a tag.
CREATE TABLE IF NOT EXISTS tag_chains (
    tenant_id uuid NOT NULL,
    thread_id uuid NOT NULL,
    links integer NOT NULL,
    -- The thread's turn at that moment. A later message from the customer breaks the chain.
    turn integer NOT NULL,
    PRIMARY KEY (tenant_id, thread_id),
    FOREIGN KEY (tenant_id, thread_id) REFERENCES threads ON DELETE CASCADE
);

CREATE TABLE IF NOT EXISTS schedules (
    tenant_id uuid NOT NULL,
    id uuid NOT NULL,
    seq bigint GENERATED ALWAYS AS IDENTITY,
    workflow_id uuid NOT NULL,
    cron text NOT NULL,
    tag text,
    segment text,
    purpose text NOT NULL,
    next_at timestamptz NOT NULL,
    -- The zone in which `next_at` was worked out.
    timezone text NOT NULL,
    -- During a firing: how far through the audience it is, and after how many batches.
    place bigint,
    batches integer NOT NULL DEFAULT 0,
    PRIMARY KEY (tenant_id, id),
    FOREIGN KEY (tenant_id, workflow_id) REFERENCES workflows,
    FOREIGN KEY (tenant_id, segment) REFERENCES segments,
    CHECK ((tag IS NULL) <> (segment IS NULL))
);

CREATE TABLE IF NOT EXISTS survey_answers (
    tenant_id uuid NOT NULL REFERENCES tenants,
    thread_id uuid NOT NULL,
    workflow_id uuid NOT NULL,
    node text NOT NULL,
    visit integer NOT NULL,
    question text NOT NULL,
    seq bigint GENERATED ALWAYS AS IDENTITY,
    contact_id text NOT NULL,
    score integer,
    out_of integer,
    text text NOT NULL,
    answered_at timestamptz NOT NULL,
    PRIMARY KEY (tenant_id, thread_id, workflow_id, node, visit, question)
);
CREATE INDEX IF NOT EXISTS survey_answers_by_age ON survey_answers (tenant_id, seq);
