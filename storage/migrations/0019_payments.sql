-- The secret in the address of an order's page. Only an order that Lobster made has one.
ALTER TABLE orders ADD COLUMN IF NOT EXISTS page uuid;
UPDATE orders SET page = gen_random_uuid() WHERE basket IS NOT NULL AND page IS NULL;
CREATE UNIQUE INDEX IF NOT EXISTS orders_by_page ON orders (page) WHERE page IS NOT NULL;

-- One attempt to pay one part of an order at a provider. `id` is the provider's out_trade_no.
CREATE TABLE IF NOT EXISTS trades (
    tenant_id uuid NOT NULL,
    id text NOT NULL,
    seq bigint GENERATED ALWAYS AS IDENTITY,
    order_no text NOT NULL,
    provider text NOT NULL,
    merchant text NOT NULL,
    method text NOT NULL,
    part text NOT NULL,
    amount numeric(14, 2) NOT NULL,
    -- open, closing, closed, unknown, paid, or surplus: paid when it was not due.
    status text NOT NULL DEFAULT 'open',
    -- Until it ends: the openid or address that it is bound to, and what the page was given to pay with.
    payer text,
    action jsonb,
    reference text,
    created_at timestamptz NOT NULL,
    expires_at timestamptz NOT NULL,
    paid_at timestamptz,
    check_at timestamptz,
    PRIMARY KEY (tenant_id, id),
    FOREIGN KEY (tenant_id, order_no) REFERENCES orders ON DELETE CASCADE
);
CREATE INDEX IF NOT EXISTS trades_by_order ON trades (tenant_id, order_no);
CREATE INDEX IF NOT EXISTS trades_to_check ON trades (check_at) WHERE check_at IS NOT NULL;

-- What one request by staff takes from one payment. With no trade, it records money paid back by hand.
CREATE TABLE IF NOT EXISTS refunds (
    tenant_id uuid NOT NULL,
    id text NOT NULL,
    seq bigint GENERATED ALWAYS AS IDENTITY,
    order_no text NOT NULL,
    request text NOT NULL,
    -- A trade's id, or the part that staff recorded.
    payment text NOT NULL,
    trade_id text,
    amount numeric(14, 2) NOT NULL CHECK (amount > 0),
    reason text,
    -- pending, done or failed.
    status text NOT NULL,
    problem text,
    ticketed boolean NOT NULL DEFAULT false,
    created_at timestamptz NOT NULL,
    check_at timestamptz,
    PRIMARY KEY (tenant_id, id),
    UNIQUE (tenant_id, order_no, request, payment),
    FOREIGN KEY (tenant_id, order_no) REFERENCES orders ON DELETE CASCADE
);
CREATE INDEX IF NOT EXISTS refunds_to_check ON refunds (check_at) WHERE check_at IS NOT NULL;

-- Until now a refund was always of all that was paid, and left only its status.
INSERT INTO refunds (tenant_id, id, order_no, request, payment, amount, status, created_at)
SELECT tenant_id, 'R' || order_no || key, order_no, 'earlier', key, value::numeric, 'done', now()
FROM orders o, jsonb_each_text(payments)
WHERE status = 'refunded' AND value::numeric > 0
    AND NOT EXISTS (SELECT FROM refunds WHERE (tenant_id, order_no) = (o.tenant_id, o.order_no));
