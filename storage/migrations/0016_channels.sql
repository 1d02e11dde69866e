-- A webhook names only its channel, so the id is unique across tenants.
CREATE TABLE IF NOT EXISTS channels (
    tenant_id uuid NOT NULL REFERENCES tenants,
    id uuid PRIMARY KEY,
    seq bigint GENERATED ALWAYS AS IDENTITY,
    type text NOT NULL,
    name text NOT NULL,
    workflow_id uuid NOT NULL,
    only_bound boolean NOT NULL,
    burst_seconds double precision NOT NULL,
    greeting text,
    fallback_id uuid REFERENCES channels ON DELETE SET NULL,
    enabled boolean NOT NULL,
    shown jsonb NOT NULL,
    sealed bytea NOT NULL,
    connected_at timestamptz NOT NULL,
    FOREIGN KEY (tenant_id, workflow_id) REFERENCES workflows
);
CREATE INDEX IF NOT EXISTS channels_by_age ON channels (tenant_id, seq);

-- The key is a digest of the credentials that fetch the token. `holder` is the one process that may renew it now.
CREATE TABLE IF NOT EXISTS channel_tokens (
    key text PRIMARY KEY,
    sealed bytea,
    holder uuid,
    held_until timestamptz
);

CREATE TABLE IF NOT EXISTS channel_streams (
    tenant_id uuid NOT NULL,
    channel_id uuid NOT NULL REFERENCES channels ON DELETE CASCADE,
    stream text NOT NULL,
    cursor text NOT NULL DEFAULT '',
    hint text NOT NULL DEFAULT '',
    tries integer NOT NULL DEFAULT 0,
    problem text,
    PRIMARY KEY (channel_id, stream)
);

-- What platforms have reported. Once an event is taken in, only its id stays, by which a repeat is known.
CREATE TABLE IF NOT EXISTS channel_events (
    tenant_id uuid NOT NULL,
    channel_id uuid NOT NULL REFERENCES channels ON DELETE CASCADE,
    id text NOT NULL,
    seq bigint GENERATED ALWAYS AS IDENTITY,
    party text,
    event jsonb,
    tries integer NOT NULL DEFAULT 0,
    received_at timestamptz NOT NULL,
    PRIMARY KEY (channel_id, id)
);
CREATE INDEX IF NOT EXISTS channel_events_waiting ON channel_events (channel_id, party, seq) WHERE event IS NOT NULL;
CREATE INDEX IF NOT EXISTS channel_events_by_age ON channel_events (received_at);

-- There is something to hear from a customer, to send to one, or to pull from a stream. One process holds each.
-- While it is held, `due_at` is set only if more has come.
CREATE TABLE IF NOT EXISTS channel_work (
    tenant_id uuid NOT NULL,
    channel_id uuid NOT NULL REFERENCES channels ON DELETE CASCADE,
    lane text NOT NULL,
    key text NOT NULL,
    due_at timestamptz,
    token uuid,
    held_until timestamptz,
    PRIMARY KEY (channel_id, lane, key)
) WITH (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 2000);
CREATE INDEX IF NOT EXISTS channel_work_due ON channel_work (lane, due_at) WHERE token IS NULL;
CREATE INDEX IF NOT EXISTS channel_work_held ON channel_work (held_until) WHERE token IS NOT NULL;

-- Other names of a contact: a `unionid`, a verified `phone`, or the `id` that it had before a merge.
CREATE TABLE IF NOT EXISTS identities (
    tenant_id uuid NOT NULL,
    kind text NOT NULL,
    value text NOT NULL,
    contact_id text NOT NULL,
    PRIMARY KEY (tenant_id, kind, value),
    FOREIGN KEY (tenant_id, contact_id) REFERENCES contacts ON DELETE CASCADE
);
CREATE INDEX IF NOT EXISTS identities_by_contact ON identities (tenant_id, contact_id);

-- One customer on one channel.
CREATE TABLE IF NOT EXISTS chats (
    tenant_id uuid NOT NULL,
    channel_id uuid NOT NULL REFERENCES channels ON DELETE CASCADE,
    party text NOT NULL,
    account text,
    contact_id text NOT NULL,
    thread_id uuid,
    -- False while the platform has only told us of them, as WeCom does of a salesperson's contacts.
    reachable boolean NOT NULL DEFAULT false,
    identified boolean NOT NULL DEFAULT false,
    -- When they last wrote, what an answer to that must carry, and how many parts have gone since.
    opened_at timestamptz,
    reply jsonb NOT NULL DEFAULT '{}',
    sent integer NOT NULL DEFAULT 0,
    -- A person has the conversation on the platform itself.
    with_staff boolean NOT NULL DEFAULT false,
    staff_id text,
    -- As last seen on the platform. Null where it keeps none.
    tags text[],
    PRIMARY KEY (channel_id, party),
    UNIQUE (tenant_id, thread_id),
    FOREIGN KEY (tenant_id, contact_id) REFERENCES contacts ON DELETE CASCADE,
    FOREIGN KEY (tenant_id, thread_id) REFERENCES threads ON DELETE SET NULL (thread_id)
) WITH (fillfactor = 80);
CREATE INDEX IF NOT EXISTS chats_by_contact ON chats (tenant_id, contact_id);

-- A claim reads this, so that a turn which came by the API pays nothing for channels.
ALTER TABLE threads ADD COLUMN IF NOT EXISTS on_channel boolean NOT NULL DEFAULT false;

-- What is to be done on a channel, in order for each customer.
CREATE TABLE IF NOT EXISTS deliveries (
    tenant_id uuid NOT NULL,
    id uuid NOT NULL DEFAULT gen_random_uuid(),
    seq bigint GENERATED ALWAYS AS IDENTITY,
    channel_id uuid NOT NULL REFERENCES channels ON DELETE CASCADE,
    party text NOT NULL,
    account text,
    contact_id text NOT NULL,
    thread_id uuid,
    kind text NOT NULL,
    purpose text NOT NULL DEFAULT 'service',
    text text NOT NULL DEFAULT '',
    subject text,
    data jsonb NOT NULL DEFAULT '{}',
    message_id text,
    outbox_id uuid,
    -- The thread's hand-off when this was queued.
    ticket_id text,
    status text NOT NULL DEFAULT 'queued',
    reason text NOT NULL DEFAULT '',
    tries integer NOT NULL DEFAULT 0,
    -- A retry holds up what follows it. A message that is deferred past quiet hours does not.
    retry_at timestamptz,
    deferred_to timestamptz,
    -- The channel and address last tried, the parts that are left as it splits them, and the next one's number.
    via uuid,
    via_party text,
    parts text[],
    part integer NOT NULL DEFAULT 0,
    -- The next part may have arrived: it is being sent, or its call timed out.
    doubtful boolean NOT NULL DEFAULT false,
    -- The text of each part that has gone, by the platform's id for it.
    sent jsonb NOT NULL DEFAULT '{}',
    queued_at timestamptz NOT NULL,
    PRIMARY KEY (tenant_id, id),
    FOREIGN KEY (tenant_id, thread_id) REFERENCES threads ON DELETE CASCADE
) WITH (fillfactor = 80);
CREATE INDEX IF NOT EXISTS deliveries_queued ON deliveries (channel_id, party, seq) WHERE status = 'queued';
CREATE INDEX IF NOT EXISTS deliveries_by_status ON deliveries (tenant_id, status, seq);
CREATE INDEX IF NOT EXISTS deliveries_by_thread ON deliveries (tenant_id, thread_id, seq);
CREATE INDEX IF NOT EXISTS deliveries_by_contact ON deliveries (tenant_id, contact_id);
CREATE INDEX IF NOT EXISTS deliveries_by_address ON deliveries (via, via_party);
CREATE INDEX IF NOT EXISTS deliveries_by_age ON deliveries (queued_at);

-- So that queueing is one INSERT, which any statement can include.
CREATE OR REPLACE FUNCTION call_sender() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO channel_work AS w (tenant_id, channel_id, lane, key, due_at)
    VALUES (NEW.tenant_id, NEW.channel_id, 'send', NEW.party, NEW.queued_at)
    ON CONFLICT (channel_id, lane, key) DO UPDATE SET due_at = least(w.due_at, excluded.due_at);
    RETURN NULL;
END $$;
CREATE OR REPLACE TRIGGER delivery_queued AFTER INSERT OR UPDATE OF queued_at ON deliveries
    FOR EACH ROW EXECUTE FUNCTION call_sender();

CREATE INDEX IF NOT EXISTS outbox_queued ON outbox (due_at) WHERE status = 'queued';

-- A message's pictures, recordings and files. Each has its own `data`, or a `ref` by which it is fetched.
CREATE TABLE IF NOT EXISTS message_media (
    tenant_id uuid NOT NULL,
    thread_id uuid NOT NULL,
    message_id text NOT NULL,
    place integer NOT NULL,
    id uuid NOT NULL DEFAULT gen_random_uuid(),
    seq bigint GENERATED ALWAYS AS IDENTITY,
    kind text NOT NULL,
    name text,
    channel_id uuid,
    ref text NOT NULL,
    mime text,
    data bytea,
    -- What a model made of it. Empty when none could, and null until one has tried.
    text text,
    PRIMARY KEY (tenant_id, thread_id, message_id, place),
    FOREIGN KEY (tenant_id, thread_id) REFERENCES threads ON DELETE CASCADE
);
-- The content before its media were put into words. A repeat of the message is compared with this.
ALTER TABLE messages ADD COLUMN IF NOT EXISTS sent_as text;

-- Something for a person to do about a contact. With no owner, it is anyone's.
CREATE TABLE IF NOT EXISTS todos (
    tenant_id uuid NOT NULL REFERENCES tenants,
    id uuid NOT NULL DEFAULT gen_random_uuid(),
    seq bigint GENERATED ALWAYS AS IDENTITY,
    contact_id text NOT NULL,
    thread_id uuid,
    kind text NOT NULL,
    text text NOT NULL,
    reason text NOT NULL,
    due_at timestamptz NOT NULL,
    status text NOT NULL DEFAULT 'open',
    owner_id uuid,
    created_at timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (tenant_id, id),
    FOREIGN KEY (tenant_id, thread_id) REFERENCES threads ON DELETE SET NULL (thread_id)
);
CREATE INDEX IF NOT EXISTS todos_by_status ON todos (tenant_id, status, seq);
CREATE INDEX IF NOT EXISTS todos_by_contact ON todos (tenant_id, contact_id);
CREATE INDEX IF NOT EXISTS todos_by_thread ON todos (tenant_id, thread_id);
