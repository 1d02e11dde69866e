-- A list with no tenant is an industry's, or the platform's when `industry` is empty too.
-- `version` moves only when the list does, so that other changes of configuration rebuild no automaton.
CREATE TABLE IF NOT EXISTS word_lists (
    tenant_id uuid REFERENCES tenants,
    industry text NOT NULL,
    id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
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

-- The audit: one row for each listed word that a turn found in what it was about to say.
CREATE TABLE IF NOT EXISTS compliance_hits (
    tenant_id uuid NOT NULL,
    id uuid NOT NULL,
    seq bigint GENERATED ALWAYS AS IDENTITY,
    thread_id uuid NOT NULL,
    word text NOT NULL,
    severity smallint NOT NULL,
    list text NOT NULL,
    rule text,
    found text NOT NULL,
    action text NOT NULL,
    text text NOT NULL,
    at timestamptz NOT NULL,
    PRIMARY KEY (tenant_id, thread_id, id),
    FOREIGN KEY (tenant_id, thread_id) REFERENCES threads ON DELETE CASCADE
);
CREATE INDEX IF NOT EXISTS compliance_hits_by_seq ON compliance_hits (tenant_id, seq);

-- A drafted reply's scores. `brief` is what the judge will read, kept only until it has.
CREATE TABLE IF NOT EXISTS reply_scores (
    tenant_id uuid NOT NULL,
    thread_id uuid NOT NULL,
    message_id text NOT NULL,
    seq bigint GENERATED ALWAYS AS IDENTITY,
    rule jsonb NOT NULL,
    judge jsonb,
    regenerated boolean NOT NULL,
    at timestamptz NOT NULL,
    brief jsonb,
    PRIMARY KEY (tenant_id, thread_id, message_id),
    FOREIGN KEY (tenant_id, thread_id) REFERENCES threads ON DELETE CASCADE
);
CREATE INDEX IF NOT EXISTS reply_scores_by_seq ON reply_scores (tenant_id, seq);
CREATE INDEX IF NOT EXISTS reply_scores_to_judge ON reply_scores (seq) WHERE brief IS NOT NULL;
