-- A namespace is an array, so that no character in a label can act as a separator or a pattern.
CREATE TABLE IF NOT EXISTS store_items (
    tenant_id uuid NOT NULL REFERENCES tenants,
    namespace text[] COLLATE "C" NOT NULL,
    key text COLLATE "C" NOT NULL,
    value jsonb NOT NULL,
    created_at timestamptz NOT NULL DEFAULT now(),
    updated_at timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (tenant_id, namespace, key)
);
