-- On the contact's row, so that writing them moves its version and erasing it takes them along.
ALTER TABLE contacts
    ADD COLUMN IF NOT EXISTS facts jsonb NOT NULL DEFAULT '[]',
    ADD COLUMN IF NOT EXISTS habits jsonb NOT NULL DEFAULT '{}',
    -- Who wrote each profile field that staff did not: `workflow` or `memory`.
    ADD COLUMN IF NOT EXISTS origins jsonb NOT NULL DEFAULT '{}';

-- Most turns change only `heard_at` and `quiet_at`, which no index holds.
CREATE TABLE IF NOT EXISTS thread_memories (
    tenant_id uuid NOT NULL,
    thread_id uuid NOT NULL,
    contact_id text NOT NULL,
    summary text NOT NULL DEFAULT '',
    -- The last turn that has been summarised, and the last that staff have had forgotten.
    read_to integer NOT NULL DEFAULT 0,
    forgotten_to integer NOT NULL DEFAULT 0,
    -- When the latest stretch of talk began. It only orders a contact's threads.
    resumed_at timestamptz NOT NULL DEFAULT now(),
    heard_at timestamptz NOT NULL,
    -- When to summarise if nothing more is said, and when to look next whether that time has come.
    quiet_at timestamptz NOT NULL,
    due_at timestamptz,
    tries integer NOT NULL DEFAULT 0,
    -- Only the process that holds this can store a summary.
    token uuid,
    PRIMARY KEY (tenant_id, thread_id),
    FOREIGN KEY (tenant_id, thread_id) REFERENCES threads ON DELETE CASCADE
) WITH (fillfactor = 80);
CREATE INDEX IF NOT EXISTS thread_memories_due ON thread_memories (due_at) WHERE due_at IS NOT NULL;
CREATE INDEX IF NOT EXISTS thread_memories_by_contact ON thread_memories (tenant_id, contact_id, resumed_at);

-- However a thread is deleted, its facts go too, and the contact's version moves so that no cache keeps its words.
CREATE OR REPLACE FUNCTION forget_thread() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    UPDATE contacts
    SET facts = jsonb_path_query_array(facts, '$[*] ? (@.thread_id != $id)', jsonb_build_object('id', OLD.thread_id))
    WHERE tenant_id = OLD.tenant_id AND id = OLD.contact_id;
    RETURN NULL;
END $$;
CREATE OR REPLACE TRIGGER thread_forgotten AFTER DELETE ON thread_memories
    FOR EACH ROW EXECUTE FUNCTION forget_thread();
