-- How many customers a second a channel may write to first.
ALTER TABLE channels ADD COLUMN IF NOT EXISTS pace double precision NOT NULL DEFAULT 20;
UPDATE channels SET pace = 1 WHERE type IN ('email', 'twilio');

-- The time up to which a channel's pace has been used. Apart from `channels`, whose rows every delivery refers to.
CREATE TABLE IF NOT EXISTS channel_paces (
    channel_id uuid PRIMARY KEY REFERENCES channels ON DELETE CASCADE,
    used_to timestamptz NOT NULL DEFAULT '-infinity'
) WITH (fillfactor = 20);

-- 0 is never held back. The rest goes at the channel's pace: notices and reminders (1) before marketing and tags (2).
ALTER TABLE channel_work ADD COLUMN IF NOT EXISTS rank smallint NOT NULL DEFAULT 0;
DROP INDEX IF EXISTS channel_work_due;
CREATE INDEX IF NOT EXISTS channel_work_live ON channel_work (lane, due_at) WHERE token IS NULL AND rank = 0;
CREATE INDEX IF NOT EXISTS channel_work_paced ON channel_work (channel_id, rank, due_at) WHERE token IS NULL AND rank > 0;

CREATE OR REPLACE FUNCTION call_sender() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO channel_work AS w (tenant_id, channel_id, lane, key, due_at, rank)
    VALUES (NEW.tenant_id, NEW.channel_id, 'send', NEW.party, NEW.queued_at,
            CASE WHEN NEW.kind NOT IN ('touch', 'direct', 'tags') THEN 0
                 WHEN NEW.kind = 'tags' OR NEW.purpose = 'marketing' THEN 2 ELSE 1 END)
    ON CONFLICT (channel_id, lane, key)
    DO UPDATE SET due_at = least(w.due_at, excluded.due_at), rank = least(w.rank, excluded.rank);
    RETURN NULL;
END $$;

-- A start that is one of many waits in a line: its channel's id, or the tenant's for a contact who is on none.
ALTER TABLE timers ADD COLUMN IF NOT EXISTS line uuid;
DROP INDEX IF EXISTS timers_by_time;
CREATE INDEX IF NOT EXISTS timers_alone ON timers (due_at) WHERE line IS NULL;
CREATE INDEX IF NOT EXISTS timers_in_line ON timers (line, due_at) WHERE line IS NOT NULL;

-- A change of tags for all the contacts whom `audience` selects. `place` is how far through them it is.
CREATE TABLE IF NOT EXISTS taggings (
    tenant_id uuid NOT NULL REFERENCES tenants,
    id uuid NOT NULL,
    seq bigint GENERATED ALWAYS AS IDENTITY,
    add text[] NOT NULL,
    remove text[] NOT NULL,
    audience jsonb NOT NULL,
    status text NOT NULL DEFAULT 'running',
    place bigint NOT NULL,
    tagged integer NOT NULL DEFAULT 0,
    skipped integer NOT NULL DEFAULT 0,
    created_at timestamptz NOT NULL DEFAULT now(),
    updated_at timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (tenant_id, id)
);
CREATE INDEX IF NOT EXISTS taggings_running ON taggings (updated_at) WHERE status = 'running';

CREATE INDEX IF NOT EXISTS threads_by_activity ON threads (tenant_id, updated_at);
CREATE INDEX IF NOT EXISTS threads_with_staff ON threads (tenant_id, updated_at) WHERE ticket_id IS NOT NULL;
-- A short list of pending entries, so that no write has to merge a long one.
CREATE INDEX IF NOT EXISTS threads_by_metadata ON threads USING gin (metadata jsonb_path_ops)
    WITH (gin_pending_list_limit = 128);
CREATE INDEX IF NOT EXISTS runs_halted ON runs (tenant_id, thread_id) WHERE status = 'error' OR pause IS NOT NULL;
CREATE INDEX IF NOT EXISTS deliveries_in_order ON deliveries (tenant_id, seq);
CREATE INDEX IF NOT EXISTS orders_by_status ON orders (tenant_id, status, seq);
CREATE INDEX IF NOT EXISTS instances_by_age ON instances (tenant_id, seq);
CREATE INDEX IF NOT EXISTS instances_by_status ON instances (status, seq);
CREATE INDEX IF NOT EXISTS tickets_by_kind ON tickets (tenant_id, kind, seq);
CREATE INDEX IF NOT EXISTS tickets_ever_assigned ON tickets (tenant_id, assignee_id, seq) WHERE assignee_id IS NOT NULL;

-- Every two characters in a row. Unlike pg_trgm it needs no extension, and finds Chinese names in any locale.
CREATE OR REPLACE FUNCTION pairs_in(VARIADIC texts text[]) RETURNS text[] LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
    SELECT ARRAY(SELECT substr(whole, at, 2)
                 FROM lower(array_to_string(texts, ' ')) whole, generate_series(1, length(whole) - 1) at)
$$;
CREATE INDEX IF NOT EXISTS contacts_by_text ON contacts USING gin (pairs_in(id, name, phone, email))
    WITH (gin_pending_list_limit = 128);

-- A tenant's threads have been slimmed up to this one, in the order of their last activity, for each span of idleness.
CREATE TABLE IF NOT EXISTS slimmings (
    tenant_id uuid NOT NULL REFERENCES tenants,
    idle interval NOT NULL,
    active_at timestamptz NOT NULL,
    last_id uuid NOT NULL,
    PRIMARY KEY (tenant_id, idle)
);
CREATE INDEX IF NOT EXISTS order_tries_by_age ON order_tries (since);
