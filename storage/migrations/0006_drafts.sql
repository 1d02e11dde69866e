-- jsonb sorts keys, and their order has meaning in a document: the first segment that matches gives the wording.
ALTER TABLE workflow_versions ALTER COLUMN document TYPE json;

-- A draft can come before its workflow, so it is keyed by slug.
CREATE TABLE IF NOT EXISTS workflow_drafts (
    tenant_id uuid NOT NULL REFERENCES tenants,
    slug text NOT NULL,
    seq bigint GENERATED ALWAYS AS IDENTITY,
    document json NOT NULL,
    -- The published version that it was made from, or 0.
    base_version integer NOT NULL,
    updated_at timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (tenant_id, slug)
);
