-- `assistant` is a slug, not an id, so that a workflow can have scenarios before it is first published.
CREATE TABLE IF NOT EXISTS scenarios (
    tenant_id uuid NOT NULL REFERENCES tenants,
    id uuid NOT NULL,
    seq bigint GENERATED ALWAYS AS IDENTITY,
    assistant text NOT NULL,
    name text NOT NULL,
    document json NOT NULL,
    updated_at timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (tenant_id, id),
    UNIQUE (tenant_id, assistant, name)
);

-- It has its own copies of the documents and scenarios, so later edits change neither it nor its history.
CREATE TABLE IF NOT EXISTS evaluations (
    tenant_id uuid NOT NULL REFERENCES tenants,
    id uuid NOT NULL,
    seq bigint GENERATED ALWAYS AS IDENTITY,
    assistant text NOT NULL,
    -- A number or "draft" for each side, and beside each its document.
    versions jsonb NOT NULL,
    documents json NOT NULL,
    repeats integer NOT NULL,
    created_at timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (tenant_id, id)
);

-- One attempt at one scenario on one side. The pending ones are the queue.
CREATE TABLE IF NOT EXISTS plays (
    tenant_id uuid NOT NULL,
    evaluation_id uuid NOT NULL,
    place integer NOT NULL,
    scenario_id uuid NOT NULL,
    name text NOT NULL,
    scenario json NOT NULL,
    side integer NOT NULL,
    status text NOT NULL DEFAULT 'pending',
    tries integer NOT NULL DEFAULT 0,
    leased_until timestamptz NOT NULL DEFAULT now(),
    record json,
    finished_at timestamptz,
    PRIMARY KEY (tenant_id, evaluation_id, place),
    FOREIGN KEY (tenant_id, evaluation_id) REFERENCES evaluations ON DELETE CASCADE
);
CREATE INDEX IF NOT EXISTS plays_pending ON plays (place) WHERE status = 'pending';
