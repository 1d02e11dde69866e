-- A vector is paid for once: it is found again by its model and the digest of its text.
CREATE TABLE IF NOT EXISTS embeddings (
    tenant_id uuid NOT NULL REFERENCES tenants,
    model text NOT NULL,
    digest bigint NOT NULL,
    -- Half floats. Null when the model refused the text.
    vector bytea,
    unused_since timestamptz,
    PRIMARY KEY (tenant_id, model, digest)
);
CREATE INDEX IF NOT EXISTS embeddings_unused ON embeddings (unused_since) WHERE unused_since IS NOT NULL;

-- How far the embedding of a tenant's knowledge has come. `busy_until` is a process's claim on the rest.
CREATE TABLE IF NOT EXISTS embedding_progress (
    tenant_id uuid NOT NULL REFERENCES tenants,
    model text NOT NULL,
    knowledge_version bigint NOT NULL DEFAULT 0,
    busy_until timestamptz NOT NULL,
    -- The model or the budget failed the last attempt, so nobody should wait for the next.
    stalled boolean NOT NULL DEFAULT false,
    PRIMARY KEY (tenant_id, model)
);

-- A decided proposal stays, so that its question is not proposed again.
CREATE TABLE IF NOT EXISTS proposals (
    tenant_id uuid NOT NULL REFERENCES tenants,
    id uuid NOT NULL DEFAULT gen_random_uuid(),
    seq bigint GENERATED ALWAYS AS IDENTITY,
    key text NOT NULL,
    kind text NOT NULL,
    question text NOT NULL,
    answer text,
    count integer NOT NULL DEFAULT 1,
    thread_id uuid,
    status text NOT NULL DEFAULT 'pending',
    created_at timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (tenant_id, id),
    UNIQUE (tenant_id, key)
);
CREATE INDEX IF NOT EXISTS proposals_by_status ON proposals (tenant_id, status, seq);

-- Whether staff's answers in a closed ticket have been proposed.
ALTER TABLE tickets ADD COLUMN IF NOT EXISTS learned boolean NOT NULL DEFAULT false;
CREATE INDEX IF NOT EXISTS tickets_to_learn_from ON tickets (closed_at) WHERE closed_at IS NOT NULL AND NOT learned;
