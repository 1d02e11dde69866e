-- A test chat that runs a document of its own, in place of any published one.
CREATE TABLE IF NOT EXISTS trials (
    tenant_id uuid NOT NULL,
    thread_id uuid NOT NULL,
    document json NOT NULL,
    created_at timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (tenant_id, thread_id),
    FOREIGN KEY (tenant_id, thread_id) REFERENCES threads ON DELETE CASCADE
);
