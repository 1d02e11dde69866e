"""Getting better under review: the patch queue, and the jobs that fill it."""
