-- A turn reads this at its claim, and so knows whether what is cached about the contact still holds.
-- One sequence serves all rows, so that a contact who is erased and comes back never repeats a version.
CREATE SEQUENCE IF NOT EXISTS contact_versions;
ALTER TABLE contacts ADD COLUMN IF NOT EXISTS version bigint NOT NULL DEFAULT nextval('contact_versions');

CREATE OR REPLACE FUNCTION next_contact_version() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    NEW.version := nextval('contact_versions');
    RETURN NEW;
END $$;
CREATE OR REPLACE TRIGGER contacts_versioned BEFORE UPDATE ON contacts
    FOR EACH ROW EXECUTE FUNCTION next_contact_version();
