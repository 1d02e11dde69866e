-- Whose conversation a scenario was recorded from, so that it and its copies go when they are erased.
ALTER TABLE scenarios ADD COLUMN IF NOT EXISTS contact_id text;
ALTER TABLE plays ADD COLUMN IF NOT EXISTS contact_id text;

CREATE INDEX IF NOT EXISTS bookings_by_contact ON bookings (tenant_id, contact_id);

-- When a tenant last erased a contact. Each process reads it, and drops what it has cached.
CREATE TABLE IF NOT EXISTS erasures (
    tenant_id uuid PRIMARY KEY REFERENCES tenants,
    at timestamptz NOT NULL
);
