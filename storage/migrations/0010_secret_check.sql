-- One value encrypted with LOBSTER_SECRET_KEY, by which a process learns at start that it has another key.
CREATE TABLE IF NOT EXISTS secret_check (
    single boolean PRIMARY KEY DEFAULT true CHECK (single),
    token bytea NOT NULL
);
