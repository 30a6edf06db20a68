"""Mail is stored as a job, so no page waits for a mail server, and a restart loses none."""
