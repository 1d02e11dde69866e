-- An edit with no tenant is an industry's. A tenant's edit with an industry applies while that is its industry.
ALTER TABLE prompts DROP CONSTRAINT IF EXISTS prompts_pkey;
ALTER TABLE prompts ALTER COLUMN tenant_id DROP NOT NULL, ADD COLUMN IF NOT EXISTS industry text NOT NULL DEFAULT '';
CREATE UNIQUE INDEX IF NOT EXISTS prompts_by_owner ON prompts (tenant_id, industry, key, language) NULLS NOT DISTINCT;

CREATE TABLE IF NOT EXISTS prompt_versions (
    tenant_id uuid REFERENCES tenants,
    industry text NOT NULL,
    key text NOT NULL,
    language text NOT NULL,
    version integer NOT NULL,
    -- Null for a reset.
    text text,
    created_at timestamptz NOT NULL DEFAULT now(),
    UNIQUE NULLS NOT DISTINCT (tenant_id, industry, key, language, version)
);

INSERT INTO prompt_versions (tenant_id, industry, key, language, version, text)
SELECT tenant_id, industry, key, language, 1, text FROM prompts
WHERE NOT EXISTS (SELECT FROM prompt_versions);

CREATE TABLE IF NOT EXISTS generations (
    tenant_id uuid NOT NULL REFERENCES tenants,
    id uuid NOT NULL,
    seq bigint GENERATED ALWAYS AS IDENTITY,
    slug text NOT NULL,
    kind text NOT NULL,
    brief jsonb NOT NULL,
    status text NOT NULL DEFAULT 'generating',
    -- The process that holds the token works on it, for as long as it keeps the lease.
    token uuid,
    leased_until timestamptz NOT NULL DEFAULT now(),
    tries integer NOT NULL DEFAULT 0,
    -- What the slug held when the work began, and what it is to hold. Not jsonb, which sorts keys.
    base json,
    document json,
    report jsonb NOT NULL DEFAULT '{}',
    error text,
    decision text,
    created_at timestamptz NOT NULL DEFAULT now(),
    finished_at timestamptz,
    PRIMARY KEY (tenant_id, id)
);
CREATE INDEX IF NOT EXISTS generations_under_way ON generations (seq) WHERE status = 'generating';
