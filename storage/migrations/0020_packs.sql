ALTER TABLE compliance_rules ADD COLUMN IF NOT EXISTS allow_denials boolean NOT NULL DEFAULT false;

-- `version` and `offer` are what Lobster last wrote. Anything else in their place is the tenant's edit.
CREATE TABLE IF NOT EXISTS installed_packs (
    tenant_id uuid NOT NULL REFERENCES tenants,
    pack text NOT NULL,
    seq bigint GENERATED ALWAYS AS IDENTITY,
    workflow_id uuid NOT NULL,
    version integer NOT NULL,
    offer text,
    PRIMARY KEY (tenant_id, pack)
);

CREATE TABLE IF NOT EXISTS workflow_templates (
    slug text PRIMARY KEY,
    seq bigint GENERATED ALWAYS AS IDENTITY,
    industry text,
    document json NOT NULL,
    updated_at timestamptz NOT NULL DEFAULT now()
);
