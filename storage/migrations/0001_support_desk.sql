-- A process can die between running a migration and recording it, so every statement can run twice.
-- Tables of one thread lead with tenant and thread, so that they can be partitioned or sharded.
-- `seq` orders the pages of a list.

CREATE TABLE IF NOT EXISTS tenants (
    id uuid PRIMARY KEY,
    seq bigint GENERATED ALWAYS AS IDENTITY,
    slug text NOT NULL UNIQUE,
    name text NOT NULL,
    industry text,
    settings jsonb NOT NULL DEFAULT '{}',
    limits jsonb NOT NULL DEFAULT '{}',
    config_version bigint NOT NULL DEFAULT 1,
    knowledge_version bigint NOT NULL DEFAULT 1,
    created_at timestamptz NOT NULL DEFAULT now()
);

CREATE TABLE IF NOT EXISTS api_keys (
    id uuid PRIMARY KEY,
    seq bigint GENERATED ALWAYS AS IDENTITY,
    tenant_id uuid REFERENCES tenants,
    role text NOT NULL,
    contact_id text,
    hash bytea NOT NULL UNIQUE,
    -- Set on the keys that come from settings, so that a new value replaces the old key.
    setting text UNIQUE,
    created_at timestamptz NOT NULL DEFAULT now(),
    CHECK ((role = 'platform') = (tenant_id IS NULL))
);
CREATE INDEX IF NOT EXISTS api_keys_by_tenant ON api_keys (tenant_id, seq);

CREATE TABLE IF NOT EXISTS models (
    name text PRIMARY KEY,
    seq bigint GENERATED ALWAYS AS IDENTITY,
    spec jsonb NOT NULL,
    encrypted_key bytea NOT NULL
);

CREATE TABLE IF NOT EXISTS scenes (
    scene text PRIMARY KEY,
    chains jsonb NOT NULL
);

CREATE TABLE IF NOT EXISTS workflows (
    tenant_id uuid NOT NULL REFERENCES tenants,
    id uuid NOT NULL,
    seq bigint GENERATED ALWAYS AS IDENTITY,
    slug text NOT NULL,
    version integer NOT NULL,
    created_at timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (tenant_id, id),
    UNIQUE (tenant_id, slug)
);

CREATE TABLE IF NOT EXISTS workflow_versions (
    tenant_id uuid NOT NULL,
    workflow_id uuid NOT NULL,
    version integer NOT NULL,
    document jsonb NOT NULL,
    created_at timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (tenant_id, workflow_id, version),
    FOREIGN KEY (tenant_id, workflow_id) REFERENCES workflows
);

CREATE TABLE IF NOT EXISTS prompts (
    tenant_id uuid NOT NULL REFERENCES tenants,
    key text NOT NULL,
    language text NOT NULL,
    text text NOT NULL,
    PRIMARY KEY (tenant_id, key, language)
);

CREATE TABLE IF NOT EXISTS threads (
    tenant_id uuid NOT NULL REFERENCES tenants,
    id uuid NOT NULL,
    contact_id text NOT NULL,
    key_id uuid,
    sandboxed boolean NOT NULL,
    metadata jsonb NOT NULL,
    -- The last place given out in the thread's order, to a run or to a staff reply.
    turns integer NOT NULL DEFAULT 0,
    -- The hand-off ticket, while a person owns the thread.
    ticket_id text,
    handoffs integer NOT NULL DEFAULT 0,
    lease_token uuid,
    lease_until timestamptz,
    created_at timestamptz NOT NULL DEFAULT now(),
    updated_at timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (tenant_id, id)
) WITH (fillfactor = 80);
CREATE INDEX IF NOT EXISTS threads_by_age ON threads (tenant_id, created_at);
CREATE INDEX IF NOT EXISTS threads_by_contact ON threads (tenant_id, contact_id);

CREATE TABLE IF NOT EXISTS runs (
    tenant_id uuid NOT NULL,
    thread_id uuid NOT NULL,
    turn integer NOT NULL,
    id uuid NOT NULL,
    workflow_id uuid NOT NULL,
    status text NOT NULL DEFAULT 'pending',
    attempts integer NOT NULL DEFAULT 0,
    strategy text NOT NULL,
    metadata jsonb NOT NULL,
    -- The session layer as the run left it.
    session jsonb,
    created_at timestamptz NOT NULL DEFAULT now(),
    updated_at timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (tenant_id, thread_id, turn),
    FOREIGN KEY (tenant_id, thread_id) REFERENCES threads ON DELETE CASCADE
);
CREATE INDEX IF NOT EXISTS runs_unfinished ON runs (tenant_id, thread_id, turn) WHERE status = 'pending';

-- A reply shares its run's turn, so it stands before any message that was queued while it was written.
CREATE TABLE IF NOT EXISTS messages (
    tenant_id uuid NOT NULL,
    thread_id uuid NOT NULL,
    turn integer NOT NULL,
    part integer NOT NULL,
    id text NOT NULL,
    author text NOT NULL,
    content text NOT NULL,
    created_at timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (tenant_id, thread_id, turn, part),
    UNIQUE (tenant_id, thread_id, id),
    FOREIGN KEY (tenant_id, thread_id) REFERENCES threads ON DELETE CASCADE
);

CREATE TABLE IF NOT EXISTS actions (
    tenant_id uuid NOT NULL,
    thread_id uuid NOT NULL,
    key text NOT NULL,
    outcome jsonb NOT NULL,
    told boolean NOT NULL,
    created_at timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (tenant_id, thread_id, key),
    FOREIGN KEY (tenant_id, thread_id) REFERENCES threads ON DELETE CASCADE
);

CREATE TABLE IF NOT EXISTS tickets (
    tenant_id uuid NOT NULL REFERENCES tenants,
    id text NOT NULL,
    seq bigint GENERATED ALWAYS AS IDENTITY,
    thread_id uuid,
    contact_id text NOT NULL,
    kind text NOT NULL,
    status text NOT NULL DEFAULT 'open',
    urgent boolean NOT NULL,
    reason text NOT NULL,
    summary text NOT NULL,
    transcript jsonb NOT NULL,
    -- When a model should next try to write the summary.
    summary_due timestamptz DEFAULT now(),
    summary_tries integer NOT NULL DEFAULT 0,
    answered_at timestamptz,
    created_at timestamptz NOT NULL DEFAULT now(),
    closed_at timestamptz,
    PRIMARY KEY (tenant_id, id)
);
CREATE UNIQUE INDEX IF NOT EXISTS tickets_one_open ON tickets (tenant_id, thread_id, kind) WHERE status = 'open';
CREATE INDEX IF NOT EXISTS tickets_by_thread ON tickets (tenant_id, thread_id);
CREATE INDEX IF NOT EXISTS tickets_by_age ON tickets (tenant_id, seq);
CREATE INDEX IF NOT EXISTS tickets_to_summarise ON tickets (summary_due) WHERE summary_due IS NOT NULL;
CREATE INDEX IF NOT EXISTS tickets_answered ON tickets (answered_at) WHERE status = 'open';

CREATE TABLE IF NOT EXISTS orders (
    tenant_id uuid NOT NULL REFERENCES tenants,
    order_no text NOT NULL,
    seq bigint GENERATED ALWAYS AS IDENTITY,
    order_key text NOT NULL,
    status text NOT NULL,
    contact_id text,
    phone text,
    items jsonb NOT NULL,
    total numeric(14, 2),
    currency text NOT NULL,
    carrier text,
    tracking_no text,
    tracking_key text,
    shipment text,
    created_at timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (tenant_id, order_no)
);
CREATE INDEX IF NOT EXISTS orders_by_key ON orders (tenant_id, order_key);
CREATE INDEX IF NOT EXISTS orders_by_tracking ON orders (tenant_id, tracking_key);
CREATE INDEX IF NOT EXISTS orders_by_contact ON orders (tenant_id, contact_id, seq);
CREATE INDEX IF NOT EXISTS orders_by_age ON orders (tenant_id, seq);

CREATE TABLE IF NOT EXISTS order_proofs (
    tenant_id uuid NOT NULL,
    contact_id text NOT NULL,
    order_no text NOT NULL,
    PRIMARY KEY (tenant_id, contact_id, order_no),
    FOREIGN KEY (tenant_id, order_no) REFERENCES orders ON DELETE CASCADE
);

-- Wrong guesses at an order's phone digits. Numbers that match no order count too, so as not to stand out.
CREATE TABLE IF NOT EXISTS order_tries (
    tenant_id uuid NOT NULL REFERENCES tenants,
    order_key text NOT NULL,
    tries integer NOT NULL,
    since timestamptz NOT NULL,
    PRIMARY KEY (tenant_id, order_key)
);

CREATE TABLE IF NOT EXISTS knowledge_entries (
    tenant_id uuid NOT NULL REFERENCES tenants,
    id uuid NOT NULL DEFAULT gen_random_uuid(),
    seq bigint GENERATED ALWAYS AS IDENTITY,
    title text NOT NULL,
    text text NOT NULL,
    similar_questions jsonb NOT NULL,
    PRIMARY KEY (tenant_id, id),
    UNIQUE (tenant_id, title)
);
CREATE INDEX IF NOT EXISTS knowledge_by_age ON knowledge_entries (tenant_id, seq);

-- One row for each thread, so that turns never queue on a shared counter. Days are UTC.
CREATE TABLE IF NOT EXISTS model_usage (
    tenant_id uuid NOT NULL,
    day date NOT NULL,
    thread_id uuid NOT NULL,
    scene text NOT NULL,
    model text NOT NULL,
    requests integer NOT NULL,
    input_tokens bigint NOT NULL,
    output_tokens bigint NOT NULL,
    cost numeric NOT NULL,
    PRIMARY KEY (tenant_id, day, thread_id, scene, model)
) WITH (fillfactor = 80);
