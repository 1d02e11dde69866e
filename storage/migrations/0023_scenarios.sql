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
