"""One tenant with a million contacts and threads and ten million messages, beside an empty one."""
