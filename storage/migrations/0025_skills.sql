-- Replies that the judge rated highly. `brief` is all that it read, and is dropped once a reply has left the ring.
CREATE TABLE IF NOT EXISTS replay (
    tenant_id uuid NOT NULL,
    thread_id uuid NOT NULL,
    message_id text NOT NULL,
    seq bigint GENERATED ALWAYS AS IDENTITY,
    score smallint NOT NULL,
    question text NOT NULL,
    reply text NOT NULL,
    brief jsonb,
    at timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (tenant_id, thread_id, message_id),
    FOREIGN KEY (tenant_id, thread_id) REFERENCES threads ON DELETE CASCADE
);
CREATE INDEX IF NOT EXISTS replay_by_age ON replay (tenant_id, seq);
CREATE INDEX IF NOT EXISTS replay_in_ring ON replay (tenant_id, seq) WHERE brief IS NOT NULL;

-- Imported conversations. `names` are what the file calls the customer, kept so that no model is shown them.
CREATE TABLE IF NOT EXISTS transcripts (
    tenant_id uuid NOT NULL REFERENCES tenants,
    key text NOT NULL,
    seq bigint GENERATED ALWAYS AS IDENTITY,
    source text NOT NULL,
    names jsonb NOT NULL,
    lines jsonb NOT NULL,
    is_read boolean NOT NULL DEFAULT false,
    PRIMARY KEY (tenant_id, key)
);
CREATE INDEX IF NOT EXISTS transcripts_by_age ON transcripts (tenant_id, seq);

-- What the last learning cycle found.
CREATE TABLE IF NOT EXISTS strategies (
    tenant_id uuid PRIMARY KEY REFERENCES tenants,
    found jsonb NOT NULL,
    at timestamptz NOT NULL
);

-- Only approved skills. Any other is a patch.
CREATE TABLE IF NOT EXISTS skills (
    tenant_id uuid NOT NULL REFERENCES tenants,
    name text NOT NULL,
    seq bigint GENERATED ALWAYS AS IDENTITY,
    skill jsonb NOT NULL,
    PRIMARY KEY (tenant_id, name)
);

-- A copy, so that what the platform has reviewed cannot change.
CREATE TABLE IF NOT EXISTS shared_skills (
    tenant_id uuid NOT NULL REFERENCES tenants,
    id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
    seq bigint GENERATED ALWAYS AS IDENTITY,
    industry text NOT NULL,
    name text NOT NULL,
    skill jsonb NOT NULL,
    status text NOT NULL DEFAULT 'pending',
    reason text,
    UNIQUE (tenant_id, name)
);
