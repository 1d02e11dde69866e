-- The knowledge entry that answered the turn.
ALTER TABLE reply_events ADD COLUMN IF NOT EXISTS entry text;

-- Chats to count again, and what models have cost meanwhile. Turns only append here, so none waits for another.
CREATE TABLE IF NOT EXISTS tally_marks (
    tenant_id uuid NOT NULL,
    thread_id uuid NOT NULL,
    at timestamptz NOT NULL DEFAULT now(),
    spent jsonb
) WITH (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 5000);
CREATE INDEX IF NOT EXISTS tally_marks_by_thread ON tally_marks (tenant_id, thread_id);

-- What one chat adds to one day, as amounts by fact, such as {"outcome:resolved": 1}. It holds nothing of the customer.
CREATE TABLE IF NOT EXISTS chat_days (
    tenant_id uuid NOT NULL,
    thread_id uuid NOT NULL,
    day date NOT NULL,
    seq bigint GENERATED ALWAYS AS IDENTITY,
    facts jsonb NOT NULL,
    PRIMARY KEY (tenant_id, thread_id, day)
);
CREATE INDEX IF NOT EXISTS chat_days_by_day ON chat_days (tenant_id, day, seq);

-- The sums of `chat_days` and of what was spent.
CREATE TABLE IF NOT EXISTS tallies (
    tenant_id uuid NOT NULL,
    day date NOT NULL,
    fact text COLLATE "C" NOT NULL,
    amount numeric NOT NULL,
    PRIMARY KEY (tenant_id, day, fact)
) WITH (fillfactor = 80);

CREATE OR REPLACE FUNCTION mark_chat() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO tally_marks VALUES (coalesce(NEW.tenant_id, OLD.tenant_id), coalesce(NEW.thread_id, OLD.thread_id));
    RETURN NULL;
END $$;
CREATE OR REPLACE TRIGGER tallied AFTER INSERT OR DELETE ON messages FOR EACH ROW EXECUTE FUNCTION mark_chat();
CREATE OR REPLACE TRIGGER tallied AFTER INSERT ON reply_events
    FOR EACH ROW WHEN (NEW.message_id IS NULL) EXECUTE FUNCTION mark_chat();
CREATE OR REPLACE TRIGGER tallied AFTER INSERT OR UPDATE OR DELETE ON thumbs FOR EACH ROW EXECUTE FUNCTION mark_chat();
CREATE OR REPLACE TRIGGER tallied AFTER INSERT OR UPDATE ON survey_answers FOR EACH ROW EXECUTE FUNCTION mark_chat();
CREATE OR REPLACE TRIGGER tallied AFTER INSERT ON tickets
    FOR EACH ROW WHEN (NEW.thread_id IS NOT NULL) EXECUTE FUNCTION mark_chat();
CREATE OR REPLACE TRIGGER tallied AFTER INSERT OR UPDATE OF status ON orders
    FOR EACH ROW WHEN (NEW.thread_id IS NOT NULL) EXECUTE FUNCTION mark_chat();
CREATE OR REPLACE TRIGGER tallied AFTER INSERT OR UPDATE OF status ON bookings
    FOR EACH ROW WHEN (NEW.thread_id IS NOT NULL) EXECUTE FUNCTION mark_chat();
CREATE OR REPLACE TRIGGER tallied AFTER INSERT OR DELETE ON instances FOR EACH ROW EXECUTE FUNCTION mark_chat();
CREATE OR REPLACE TRIGGER tallied_again AFTER UPDATE ON instances
    FOR EACH ROW WHEN (OLD.status <> NEW.status) EXECUTE FUNCTION mark_chat();

-- Money stays spent when its chat is deleted, so it is added up as it goes and never counted again.
CREATE OR REPLACE FUNCTION mark_spending() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO tally_marks SELECT NEW.tenant_id, NEW.thread_id, now(), jsonb_build_object(
        'cost:' || NEW.model, NEW.cost - coalesce(OLD.cost, 0),
        'tokens:' || NEW.model, NEW.input_tokens + NEW.output_tokens - coalesce(OLD.input_tokens + OLD.output_tokens, 0))
    WHERE NOT EXISTS (SELECT FROM threads WHERE tenant_id = NEW.tenant_id AND id = NEW.thread_id AND sandboxed);
    RETURN NULL;
END $$;
CREATE OR REPLACE TRIGGER tallied AFTER INSERT OR UPDATE OF cost ON model_usage
    FOR EACH ROW EXECUTE FUNCTION mark_spending();

CREATE OR REPLACE FUNCTION mark_all_chats() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO tally_marks SELECT tenant_id, id FROM threads WHERE tenant_id = NEW.id AND NOT sandboxed;
    RETURN NULL;
END $$;
CREATE OR REPLACE TRIGGER days_moved AFTER UPDATE OF settings ON tenants FOR EACH ROW
    WHEN (OLD.settings -> 'timezone' IS DISTINCT FROM NEW.settings -> 'timezone') EXECUTE FUNCTION mark_all_chats();

-- A key's holder writes a thread's metadata, so its `channel` is believed only where Lobster wrote it.
CREATE OR REPLACE FUNCTION channel_of(thread threads) RETURNS text LANGUAGE sql STABLE AS $$
    SELECT coalesce(CASE WHEN thread.on_channel OR thread.key_id IS NULL THEN left(thread.metadata ->> 'channel', 40) END,
                    (SELECT 'web' FROM api_keys WHERE id = thread.key_id AND role = 'client'), 'api')
$$;

-- Noted when the order is made, so that revenue stays put when its contact changes hands or its chat is deleted.
ALTER TABLE orders ADD COLUMN IF NOT EXISTS seller_id uuid, ADD COLUMN IF NOT EXISTS source text;
CREATE INDEX IF NOT EXISTS orders_by_placing ON orders (tenant_id, (coalesce(placed_at, created_at)));
CREATE OR REPLACE FUNCTION credit_order() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    NEW.seller_id := (SELECT owner_id FROM contacts WHERE tenant_id = NEW.tenant_id AND id = NEW.contact_id);
    NEW.source := coalesce((SELECT channel_of(t) FROM threads t WHERE tenant_id = NEW.tenant_id AND id = NEW.thread_id),
                           CASE WHEN NEW.basket IS NULL THEN 'imported' ELSE 'staff' END);
    RETURN NEW;
END $$;
CREATE OR REPLACE TRIGGER credited BEFORE INSERT OR UPDATE OF source ON orders
    FOR EACH ROW EXECUTE FUNCTION credit_order();
UPDATE orders SET source = '' WHERE source IS NULL;

CREATE INDEX IF NOT EXISTS survey_answers_by_contact ON survey_answers (tenant_id, contact_id);

INSERT INTO tally_marks
SELECT tenant_id, thread_id, (day + time '12:00') AT TIME ZONE 'UTC',
    jsonb_build_object('cost:' || model, cost, 'tokens:' || model, input_tokens + output_tokens)
FROM model_usage u
WHERE NOT EXISTS (SELECT FROM threads WHERE tenant_id = u.tenant_id AND id = u.thread_id AND sandboxed)
    AND NOT EXISTS (SELECT FROM tallies) AND NOT EXISTS (SELECT FROM tally_marks WHERE spent IS NOT NULL);
INSERT INTO tally_marks SELECT tenant_id, id FROM threads WHERE NOT sandboxed;
