-- A tenant's APIs, MCP servers and weather provider. `sealed` is the whole document, encrypted; `shown` has no secrets.
CREATE TABLE IF NOT EXISTS integrations (
    tenant_id uuid NOT NULL REFERENCES tenants,
    kind text NOT NULL,
    name text NOT NULL,
    seq bigint GENERATED ALWAYS AS IDENTITY,
    shown jsonb NOT NULL,
    sealed bytea NOT NULL,
    PRIMARY KEY (tenant_id, kind, name)
);

-- Calls handed to a tenant's dialler. `result` is null until the dialler reports.
CREATE TABLE IF NOT EXISTS calls (
    tenant_id uuid NOT NULL,
    id uuid NOT NULL,
    thread_id uuid NOT NULL,
    workflow_id uuid NOT NULL,
    result jsonb,
    PRIMARY KEY (tenant_id, id),
    FOREIGN KEY (tenant_id, thread_id) REFERENCES threads ON DELETE CASCADE
);
CREATE INDEX IF NOT EXISTS calls_by_thread ON calls (tenant_id, thread_id);
