CREATE TABLE IF NOT EXISTS products (
    tenant_id uuid NOT NULL REFERENCES tenants,
    sku text NOT NULL,
    seq bigint GENERATED ALWAYS AS IDENTITY,
    document jsonb NOT NULL,
    name_terms text[] NOT NULL,
    other_terms text[] NOT NULL,
    PRIMARY KEY (tenant_id, sku)
);
CREATE INDEX IF NOT EXISTS products_by_age ON products (tenant_id, seq);

-- Apart from the product, so that saving or removing it never frees what orders hold or have bought.
CREATE TABLE IF NOT EXISTS stock_taken (
    tenant_id uuid NOT NULL REFERENCES tenants,
    sku text NOT NULL,
    variant text NOT NULL,
    taken bigint NOT NULL,
    PRIMARY KEY (tenant_id, sku, variant)
);

-- Only an order that Lobster made has a workflow and a basket.
ALTER TABLE orders
    ADD COLUMN IF NOT EXISTS placed_at timestamptz,
    ADD COLUMN IF NOT EXISTS thread_id uuid,
    ADD COLUMN IF NOT EXISTS workflow_id uuid,
    ADD COLUMN IF NOT EXISTS basket jsonb,
    ADD COLUMN IF NOT EXISTS discount numeric(14, 2),
    ADD COLUMN IF NOT EXISTS deposit numeric(14, 2),
    ADD COLUMN IF NOT EXISTS payments jsonb NOT NULL DEFAULT '{}',
    ADD COLUMN IF NOT EXISTS unconfirmed boolean NOT NULL DEFAULT false,
    ADD COLUMN IF NOT EXISTS expires_at timestamptz,
    DROP CONSTRAINT IF EXISTS orders_thread,
    ADD CONSTRAINT orders_thread FOREIGN KEY (tenant_id, thread_id) REFERENCES threads ON DELETE SET NULL (thread_id);
CREATE INDEX IF NOT EXISTS orders_by_thread ON orders (tenant_id, thread_id) WHERE thread_id IS NOT NULL;
CREATE INDEX IF NOT EXISTS orders_expiring ON orders (expires_at) WHERE status = 'unpaid';

CREATE TABLE IF NOT EXISTS perks (
    tenant_id uuid NOT NULL REFERENCES tenants,
    kind text NOT NULL,
    code text NOT NULL,
    seq bigint GENERATED ALWAYS AS IDENTITY,
    document jsonb NOT NULL,
    PRIMARY KEY (tenant_id, kind, code)
);

-- A coupon or gift, by its code, or a haggled bargain. `order_no` is the order that has used it.
CREATE TABLE IF NOT EXISTS grants (
    tenant_id uuid NOT NULL REFERENCES tenants,
    id bigint GENERATED ALWAYS AS IDENTITY,
    contact_id text NOT NULL,
    kind text NOT NULL,
    code text,
    bargain jsonb,
    expires_at timestamptz,
    order_no text,
    PRIMARY KEY (tenant_id, id)
);
CREATE INDEX IF NOT EXISTS grants_by_contact ON grants (tenant_id, contact_id);
CREATE INDEX IF NOT EXISTS grants_by_perk ON grants (tenant_id, kind, code);

CREATE TABLE IF NOT EXISTS slots (
    tenant_id uuid NOT NULL REFERENCES tenants,
    code text NOT NULL,
    seq bigint GENERATED ALWAYS AS IDENTITY,
    service text NOT NULL,
    starts_at timestamptz NOT NULL,
    capacity integer NOT NULL,
    PRIMARY KEY (tenant_id, code)
);
CREATE INDEX IF NOT EXISTS slots_by_time ON slots (tenant_id, starts_at);

CREATE TABLE IF NOT EXISTS bookings (
    tenant_id uuid NOT NULL,
    id uuid NOT NULL DEFAULT gen_random_uuid(),
    seq bigint GENERATED ALWAYS AS IDENTITY,
    slot text NOT NULL,
    contact_id text NOT NULL,
    thread_id uuid,
    workflow_id uuid NOT NULL,
    status text NOT NULL DEFAULT 'booked',
    created_at timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (tenant_id, id),
    FOREIGN KEY (tenant_id, slot) REFERENCES slots ON DELETE CASCADE,
    FOREIGN KEY (tenant_id, thread_id) REFERENCES threads ON DELETE SET NULL (thread_id)
);
CREATE INDEX IF NOT EXISTS bookings_by_slot ON bookings (tenant_id, slot);
CREATE INDEX IF NOT EXISTS bookings_by_thread ON bookings (tenant_id, thread_id);
CREATE INDEX IF NOT EXISTS bookings_by_age ON bookings (tenant_id, seq);
