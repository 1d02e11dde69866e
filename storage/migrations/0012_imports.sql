ALTER TABLE knowledge_entries
    ADD COLUMN IF NOT EXISTS approved boolean NOT NULL DEFAULT false,
    ADD COLUMN IF NOT EXISTS expires_at timestamptz,
    ADD COLUMN IF NOT EXISTS attachment text,
    ADD COLUMN IF NOT EXISTS source text,
    -- The name of the document that a passage was cut from. Importing that name again replaces its passages.
    ADD COLUMN IF NOT EXISTS document text;
