ALTER TABLE knowledge_entries
    ADD COLUMN IF NOT EXISTS approved boolean NOT NULL DEFAULT false,
    ADD COLUMN IF NOT EXISTS expires_at timestamptz,
    ADD COLUMN IF NOT EXISTS attachment text,
    ADD COLUMN IF NOT EXISTS source text,
    -- The name of the document that a passage was cut from. Importing that name again replaces its passages.
    ADD COLUMN IF NOT EXISTS document text;
CREATE INDEX IF NOT EXISTS knowledge_by_document ON knowledge_entries (tenant_id, document) WHERE document IS NOT NULL;
CREATE INDEX IF NOT EXISTS products_by_name ON products (tenant_id, (document ->> 'name'));

CREATE TABLE IF NOT EXISTS imports (
    tenant_id uuid NOT NULL REFERENCES tenants,
    id uuid NOT NULL,
    seq bigint GENERATED ALWAYS AS IDENTITY,
    kind text NOT NULL,
    version integer NOT NULL,
    name text NOT NULL,
    is_document boolean NOT NULL,
    sheets jsonb NOT NULL,
    status text NOT NULL DEFAULT 'running',
    error text,
    counts jsonb NOT NULL,
    outdated jsonb NOT NULL DEFAULT '[]',
    created_at timestamptz NOT NULL DEFAULT now(),
    finished_at timestamptz,
    PRIMARY KEY (tenant_id, id),
    UNIQUE (tenant_id, kind, version)
);
CREATE INDEX IF NOT EXISTS imports_unfinished ON imports (tenant_id, kind, version) WHERE finished_at IS NULL;

-- What has been read and is not saved yet. A batch goes in the transaction that saves it.
CREATE TABLE IF NOT EXISTS import_batches (
    tenant_id uuid NOT NULL,
    import_id uuid NOT NULL,
    seq bigint GENERATED ALWAYS AS IDENTITY,
    items bytea NOT NULL,
    PRIMARY KEY (tenant_id, import_id, seq),
    FOREIGN KEY (tenant_id, import_id) REFERENCES imports ON DELETE CASCADE
);

CREATE TABLE IF NOT EXISTS import_skips (
    tenant_id uuid NOT NULL,
    import_id uuid NOT NULL,
    seq bigint GENERATED ALWAYS AS IDENTITY,
    sheet text,
    "row" integer,
    cause text NOT NULL,
    PRIMARY KEY (tenant_id, import_id, seq),
    FOREIGN KEY (tenant_id, import_id) REFERENCES imports ON DELETE CASCADE
);

-- One row for each record that an import named. One that it left as it was has neither `before` nor `after`.
CREATE TABLE IF NOT EXISTS import_changes (
    tenant_id uuid NOT NULL,
    import_id uuid NOT NULL,
    seq bigint GENERATED ALWAYS AS IDENTITY,
    key text NOT NULL,
    before jsonb,
    after jsonb,
    -- So that erasing a contact erases these copies too.
    contact_id text,
    PRIMARY KEY (tenant_id, import_id, seq),
    FOREIGN KEY (tenant_id, import_id) REFERENCES imports ON DELETE CASCADE,
    FOREIGN KEY (tenant_id, contact_id) REFERENCES contacts ON DELETE CASCADE
);
CREATE INDEX IF NOT EXISTS import_changes_by_contact ON import_changes (tenant_id, contact_id)
    WHERE contact_id IS NOT NULL;
