-- A list with no tenant is an industry's, or the platform's when `industry` is empty too.
-- `version` moves only when the list does, so that other changes of configuration rebuild no automaton.
CREATE TABLE IF NOT EXISTS word_lists (
    tenant_id uuid REFERENCES tenants,
    industry text NOT NULL,
    version bigint NOT NULL DEFAULT 1,
    UNIQUE NULLS NOT DISTINCT (tenant_id, industry)
);

CREATE TABLE IF NOT EXISTS sensitive_words (
    tenant_id uuid REFERENCES tenants,
    industry text NOT NULL,
    word text NOT NULL,
    id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
    seq bigint GENERATED ALWAYS AS IDENTITY,
    severity smallint NOT NULL,
    replacement text,
    is_regex boolean NOT NULL,
    UNIQUE NULLS NOT DISTINCT (tenant_id, industry, word)
);

CREATE TABLE IF NOT EXISTS compliance_rules (
    tenant_id uuid REFERENCES tenants,
    industry text NOT NULL,
    name text NOT NULL,
    id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
    seq bigint GENERATED ALWAYS AS IDENTITY,
    guidance text NOT NULL,
    words jsonb NOT NULL,
    UNIQUE NULLS NOT DISTINCT (tenant_id, industry, name)
);
