"""Outside services on 127.0.0.1 with their real rules, for the fault run and the tests."""
