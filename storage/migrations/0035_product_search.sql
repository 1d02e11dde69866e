-- A search reads only the products that share a term with it. A key is a term and its tenant in one number, so that
-- the products of other tenants cost it nothing.
CREATE OR REPLACE FUNCTION term_keys(tenant uuid, terms text[]) RETURNS bigint[]
    LANGUAGE sql IMMUTABLE PARALLEL SAFE
    RETURN ARRAY(SELECT hashtextextended(term COLLATE "C", uuid_hash_extended(tenant, 0)) FROM unnest(terms) term);
ALTER TABLE products ADD COLUMN IF NOT EXISTS keys bigint[]
    GENERATED ALWAYS AS (term_keys(tenant_id, name_terms || other_terms)) STORED;
-- Each term of each search reads the whole pending list.
CREATE INDEX IF NOT EXISTS products_by_term ON products USING gin (keys) WITH (gin_pending_list_limit = 256);
