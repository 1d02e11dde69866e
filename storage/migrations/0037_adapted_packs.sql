-- The job that adapts the general pack to the tenant's trade. Old jobs are removed, so this is no foreign key.
ALTER TABLE installed_packs ADD COLUMN IF NOT EXISTS generation_id uuid;
