CREATE TABLE IF NOT EXISTS staff_groups (
    tenant_id uuid NOT NULL REFERENCES tenants,
    id uuid NOT NULL,
    seq bigint GENERATED ALWAYS AS IDENTITY,
    name text NOT NULL,
    PRIMARY KEY (tenant_id, id),
    UNIQUE (tenant_id, name)
);

-- An account is disabled, never deleted, so that what it did keeps its name. The platform's have no tenant.
CREATE TABLE IF NOT EXISTS staff (
    tenant_id uuid REFERENCES tenants,
    id uuid PRIMARY KEY,
    seq bigint GENERATED ALWAYS AS IDENTITY,
    username text NOT NULL,
    name text NOT NULL,
    role text NOT NULL,
    password_hash text NOT NULL,
    group_id uuid,
    data_scope text NOT NULL,
    wecom_id text,
    disabled boolean NOT NULL DEFAULT false,
    available boolean NOT NULL,
    created_at timestamptz NOT NULL DEFAULT now(),
    UNIQUE NULLS NOT DISTINCT (tenant_id, username),
    FOREIGN KEY (tenant_id, group_id) REFERENCES staff_groups ON DELETE SET NULL (group_id),
    CHECK ((role = 'platform') = (tenant_id IS NULL))
);

-- A session is a key that belongs to an account and expires, so one lookup serves both.
ALTER TABLE api_keys ADD COLUMN IF NOT EXISTS staff_id uuid REFERENCES staff;
ALTER TABLE api_keys ADD COLUMN IF NOT EXISTS expires_at timestamptz;
CREATE INDEX IF NOT EXISTS api_keys_by_staff ON api_keys (staff_id) WHERE staff_id IS NOT NULL;

-- Wrong passwords, by a digest of the account's name or of the address. Unknown names count too.
CREATE TABLE IF NOT EXISTS password_tries (
    key bytea PRIMARY KEY,
    tries integer NOT NULL,
    since timestamptz NOT NULL
);

-- By role and area, the levels that an admin has set.
ALTER TABLE tenants ADD COLUMN IF NOT EXISTS areas jsonb NOT NULL DEFAULT '{}';

ALTER TABLE contacts ADD COLUMN IF NOT EXISTS owner_id uuid;
CREATE INDEX IF NOT EXISTS contacts_by_owner ON contacts (tenant_id, owner_id) WHERE owner_id IS NOT NULL;

CREATE TABLE IF NOT EXISTS audit (
    tenant_id uuid REFERENCES tenants,
    id uuid PRIMARY KEY,
    seq bigint GENERATED ALWAYS AS IDENTITY,
    role text NOT NULL,
    key_id uuid,
    staff_id uuid,
    action text NOT NULL,
    method text NOT NULL,
    route text NOT NULL,
    objects jsonb NOT NULL,
    fields text[] NOT NULL,
    created_at timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX IF NOT EXISTS audit_by_age ON audit (tenant_id, seq);

-- An assignee has been offered the ticket. From `taken_at`, it is theirs alone.
ALTER TABLE tickets ADD COLUMN IF NOT EXISTS assignee_id uuid;
ALTER TABLE tickets ADD COLUMN IF NOT EXISTS taken_at timestamptz;
-- Null until the dispatcher has seen the ticket and told staff.
ALTER TABLE tickets ADD COLUMN IF NOT EXISTS due_at timestamptz;
ALTER TABLE tickets ADD COLUMN IF NOT EXISTS escalated_at timestamptz;
UPDATE tickets SET taken_at = answered_at WHERE status = 'open' AND taken_at IS NULL AND answered_at IS NOT NULL;
CREATE INDEX IF NOT EXISTS tickets_by_assignee ON tickets (tenant_id, assignee_id) WHERE status = 'open';
CREATE INDEX IF NOT EXISTS tickets_by_contact ON tickets (tenant_id, contact_id);

CREATE INDEX IF NOT EXISTS todos_by_owner ON todos (tenant_id, owner_id) WHERE status = 'open';

-- What the assistant would have said in pilot mode. Until it is approved, it is stored nowhere else.
CREATE TABLE IF NOT EXISTS held_replies (
    tenant_id uuid NOT NULL,
    id uuid NOT NULL,
    seq bigint GENERATED ALWAYS AS IDENTITY,
    thread_id uuid NOT NULL,
    contact_id text NOT NULL,
    channel text NOT NULL,
    address text,
    subject text,
    purpose text NOT NULL,
    is_outreach boolean NOT NULL,
    text text NOT NULL,
    status text NOT NULL DEFAULT 'pending',
    sent_text text,
    decided_by uuid,
    decided_at timestamptz,
    created_at timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (tenant_id, id),
    FOREIGN KEY (tenant_id, thread_id) REFERENCES threads ON DELETE CASCADE
);
CREATE INDEX IF NOT EXISTS held_replies_by_status ON held_replies (tenant_id, status, seq);
CREATE INDEX IF NOT EXISTS held_replies_by_thread ON held_replies (tenant_id, thread_id);

-- One notice to one target. It is worded when it is sent, so it holds nothing of the customer's.
CREATE TABLE IF NOT EXISTS staff_notices (
    tenant_id uuid NOT NULL,
    id uuid NOT NULL DEFAULT gen_random_uuid(),
    seq bigint GENERATED ALWAYS AS IDENTITY,
    ticket_id text NOT NULL,
    target text NOT NULL,
    event text NOT NULL,
    status text NOT NULL DEFAULT 'queued',
    problem text,
    tries integer NOT NULL DEFAULT 0,
    due_at timestamptz NOT NULL,
    created_at timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (tenant_id, id),
    FOREIGN KEY (tenant_id, ticket_id) REFERENCES tickets ON DELETE CASCADE
);
CREATE INDEX IF NOT EXISTS staff_notices_due ON staff_notices (due_at) WHERE status = 'queued';
CREATE INDEX IF NOT EXISTS staff_notices_by_ticket ON staff_notices (tenant_id, ticket_id);

-- What open inboxes are to be told. Triggers write it, so no writer can forget to, and no turn adds a statement.
-- A reader goes by `xid`, since a sequence's numbers do not commit in order.
CREATE UNLOGGED TABLE IF NOT EXISTS inbox_changes (
    tenant_id uuid NOT NULL,
    xid xid8 NOT NULL DEFAULT pg_current_xact_id(),
    kind text NOT NULL,
    id text NOT NULL,
    thread_id uuid,
    contact_id text,
    -- Whose it was before, since they may no longer see it. With `was_unassigned`, it was open and nobody's.
    former_id uuid,
    was_unassigned boolean NOT NULL,
    created_at timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX IF NOT EXISTS inbox_changes_by_xid ON inbox_changes (tenant_id, xid);

CREATE OR REPLACE FUNCTION note_inbox_change() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
    after jsonb := to_jsonb(NEW);
    before jsonb := to_jsonb(OLD);
    thread uuid := coalesce(after ->> 'thread_id', CASE TG_ARGV[0] WHEN 'message' THEN after ->> 'id' END);
    former uuid := coalesce(before ->> 'assignee_id', before ->> 'owner_id');
BEGIN
    INSERT INTO inbox_changes (tenant_id, kind, id, thread_id, contact_id, former_id, was_unassigned)
    VALUES (NEW.tenant_id, TG_ARGV[0], NEW.id::text, thread,
            coalesce(after ->> 'contact_id',
                     (SELECT t.contact_id FROM threads t WHERE t.tenant_id = NEW.tenant_id AND t.id = thread)),
            former, former IS NULL AND before ->> 'status' IS NOT DISTINCT FROM 'open');
    RETURN NULL;
END $$;
CREATE OR REPLACE TRIGGER ticket_opened AFTER INSERT ON tickets
    FOR EACH ROW EXECUTE FUNCTION note_inbox_change('ticket');
CREATE OR REPLACE TRIGGER ticket_changed AFTER UPDATE ON tickets FOR EACH ROW
    WHEN ((OLD.status, OLD.urgent, OLD.summary, OLD.assignee_id, OLD.taken_at, OLD.answered_at, OLD.escalated_at)
          IS DISTINCT FROM
          (NEW.status, NEW.urgent, NEW.summary, NEW.assignee_id, NEW.taken_at, NEW.answered_at, NEW.escalated_at))
    EXECUTE FUNCTION note_inbox_change('ticket');
CREATE OR REPLACE TRIGGER todo_changed AFTER INSERT OR UPDATE ON todos
    FOR EACH ROW EXECUTE FUNCTION note_inbox_change('todo');
CREATE OR REPLACE TRIGGER approval_changed AFTER INSERT OR UPDATE ON approvals
    FOR EACH ROW EXECUTE FUNCTION note_inbox_change('approval');
CREATE OR REPLACE TRIGGER held_reply_changed AFTER INSERT OR UPDATE ON held_replies
    FOR EACH ROW EXECUTE FUNCTION note_inbox_change('held_reply');
CREATE OR REPLACE TRIGGER message_for_staff AFTER UPDATE OF turns ON threads FOR EACH ROW
    WHEN (NEW.ticket_id IS NOT NULL AND NEW.turns > OLD.turns AND NOT NEW.sandboxed)
    EXECUTE FUNCTION note_inbox_change('message');
